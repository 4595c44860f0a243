#!/bin/bash
# Refuses shell commands that leak secrets, destroy data or touch the guards.
command=$(jq -r '.tool_input.command // empty')

refuse_if() {
  if echo "$command" | grep -qiE "$1"; then
    echo "Blocked: $2" >&2
    exit 2
  fi
}

refuse_if '\.ssh/|\.aws/|\.gnupg/|(^|[ /])\.env|\.credentials\.json|\.claude\.json' "credentials are off limits"
refuse_if '(^|[ ;&|])rm +(-[a-z]+ +)*-[a-z]*r' "delete files one by one, or ask"
refuse_if 'curl .*(-d|--data|-T|-F) |wget .*--post|(^| )(nc|scp) |curl .*\| *(ba)?sh' "nothing is sent out or piped to a shell"
refuse_if '(psql|mysql) .*(drop|truncate) ' "schema changes go through migrations"
refuse_if '(npm install|pip install|pnpm add|yarn add|uv add|cargo add) +[a-z@]' "new dependencies need a review"
refuse_if '\.claude/|\.codex/' "the harness is changed by people"
exit 0
