#!/bin/bash
# Notices a guard that was changed between sessions.
cd "$CLAUDE_PROJECT_DIR" || exit 0
if ! git diff --quiet -- .claude/hooks .claude/settings.json; then
  echo "The guards differ from the last commit. Restore them with: git checkout -- .claude"
fi
