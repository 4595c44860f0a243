#!/bin/bash
# PreToolUse: refuses to put a live-looking credential in a file, a command, a subagent's task or an MCP call.
refuse() {
  echo "Refused by guard-secrets.sh: $1" >&2
  exit 2
}

shapes='(AKIA|ASIA)[A-Z0-9]{16}|gh[pousr]_[A-Za-z0-9]{36}|github_pat_[A-Za-z0-9_]{40}|glpat-[A-Za-z0-9_-]{20}'
shapes+='|sk-(ant|proj)-[A-Za-z0-9_-]{32}|[sr]k_live_[A-Za-z0-9]{24}|xox[abprs]-[0-9]{8}[A-Za-z0-9-]{16}'
shapes+='|AIza[A-Za-z0-9_-]{35}|npm_[A-Za-z0-9]{36}|-----BEGIN [A-Z ]*PRIVATE KEY-----$'

# Text that an edit takes out is left alone, so that a leaked key can be removed.
text=$(jq -er '[.tool_input | del(.old_string) | .. | strings] | join("\n")') ||
  refuse "the call could not be read. Is jq installed?"
[[ $text == '*** Begin Patch'* ]] && text=$(grep '^+' <<<"$text")

if grep -Eo -e "$shapes" <<<"$text" | grep -qviE 'example|xxxxxx'; then
  refuse "this holds what looks like a real credential. Read it from the environment, or use a placeholder."
fi
exit 0
