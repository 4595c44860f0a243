#!/usr/bin/env bash
# PreToolUse on Bash: refuses a push to main or master, however it is spelled.
command=$(jq -r '.tool_input.command // empty')
push='git( +-[Cc] +[^ ]+)* +push'

refuse() {
  echo "Blocked: push a feature branch and open a pull request." >&2
  exit 2
}

grep -qE "$push[^;&|]*[ :+](refs/heads/)?(main|master)( |;|\$)" <<<"$command" && refuse

# Without a branch name, git pushes the current one.
if grep -qE "$push( +-[^ ]+)*( +[^ ]+)?( +HEAD)? *(\$|[;&|])" <<<"$command"; then
  case $(git branch --show-current 2>/dev/null) in main | master) refuse ;; esac
fi
exit 0
