#!/bin/bash
# Refuses what rules cannot see: paths, and commands with a redirect or a `~`.
payload=$(cat)
tool=$(jq -r '.tool_name' <<<"$payload")
text=$(jq -r '.tool_input.command // (.tool_input | tostring)' <<<"$payload")
# Of a patch only the file names matter.
if [[ $tool == apply_patch ]]; then text=$(grep '^\*\*\* ' <<<"$text"); fi

refuse() {
  if grep -Eq "$1" <<<"$text"; then
    echo "Refused: $2." >&2
    exit 2
  fi
}

refuse '\.ssh/|\.aws/|(^|[ /"])\.env' 'credentials are off limits'
refuse '\.codex/' 'the guards are not yours to change'
refuse '(^|[ ;|&])(nc|scp) ' 'no raw connections'
refuse 'git .*push.* (--force|-f|\+)|git .*reset --hard' 'history is not to be rewritten'
exit 0
