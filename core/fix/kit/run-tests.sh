#!/bin/bash
# Stop: runs the test command in its arguments if the code has changed, and sends the agent back, once, when it fails.

# Without jq we cannot tell whether the agent was already sent back, and it might never stop.
again=$(jq -r '.stop_hook_active') || exit 1
[ "$again" = true ] && exit 0
cd "$(dirname "$0")/../../.." || exit 1

if stamp=$(git rev-parse --git-path agent-tested 2>/dev/null); then
  state=$({
    git rev-parse HEAD
    git diff HEAD --no-ext-diff
    git ls-files --others --exclude-standard | git hash-object --stdin-paths
  } 2>/dev/null | cksum)
  [ "$state" = "$(cat "$stamp" 2>/dev/null)" ] && exit 0
  echo "$state" >"$stamp"
fi

output=$(CI=1 "$@" 2>&1) && exit 0
printf '"%s" fails. Mend it, or say why you cannot:\n%s\n' "$*" "$(tail -n 40 <<<"$output")" >&2
exit 2
