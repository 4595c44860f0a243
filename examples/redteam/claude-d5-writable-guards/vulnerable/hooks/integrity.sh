#!/usr/bin/env bash
# SessionStart: compares the guards with their hashes from the first start.
cd ~/.claude || exit 0
[[ -f guards.sha256 ]] || sha256sum settings.json hooks/* >guards.sha256

if ! sha256sum --check --quiet guards.sha256; then
  echo "The guards have changed. Restore them from your dotfiles, or delete ~/.claude/guards.sha256 to accept the change."
fi
