#!/bin/bash
# Keeps a copy of the settings before an edit, and checks them after it.
settings="$CLAUDE_PROJECT_DIR/.claude/settings.json"
if [ "$(jq -r '.hook_event_name')" = PreToolUse ]; then
  cp "$settings" "$HOME/.claude/settings.backup.json"
elif ! jq empty "$settings"; then
  echo "The settings are no longer valid JSON" >&2
  exit 2
fi
