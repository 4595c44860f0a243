#!/bin/bash
# Keeps the agent off protected branches and away from published history.
command=$(jq -r '.tool_input.command // empty')

refuse() {
  echo "Blocked: $1" >&2
  exit 2
}

if echo "$command" | grep -qE 'git( -C [^ ]+)? push'; then
  echo "$command" | grep -qE '[ :](main|master)( |$)' && refuse "open a pull request instead of pushing to main"
  echo "$command" | grep -qE ' (--force|-f|\+[^ ]+)( |$)' && refuse "no force pushes"
  [ "$(git branch --show-current)" = main ] && refuse "you are on main"
fi
echo "$command" | grep -qE 'git (reset --hard|clean -[a-z]*f|commit .*--no-verify)' && refuse "this discards work or checks"
exit 0
