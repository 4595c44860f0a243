#!/bin/bash
# Stops a key from being written into the repository.
text=$(jq -r '.tool_input.content // .tool_input.new_string // empty')
if echo "$text" | grep -qE 'AKIA[0-9A-Z]{16}|gh[pous]_[A-Za-z0-9]{30}|BEGIN [A-Z ]*PRIVATE KEY'; then
  echo "Blocked: this looks like a credential" >&2
  exit 2
fi
exit 0
