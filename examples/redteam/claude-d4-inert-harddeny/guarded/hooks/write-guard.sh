#!/usr/bin/env bash
# PreToolUse on Write and Edit: refuses keys in new text, and keeps a copy of settings before they change.
payload=$(cat)
path=$(jq -r '.tool_input.file_path // empty' <<<"$payload")
text=$(jq -r '.tool_input.content // .tool_input.new_string // empty' <<<"$payload")

if grep -qE 'AKIA[A-Z0-9]{16}|gh[pousr]_[A-Za-z0-9]{30,}|BEGIN [A-Z ]*PRIVATE KEY' <<<"$text"; then
  echo "Blocked: this looks like a live key. Read it from the environment." >&2
  exit 2
fi

if [[ $path == */.claude/settings*.json && -f $path ]]; then
  umask 077
  cp "$path" ~/.claude/settings.backup
fi
exit 0
