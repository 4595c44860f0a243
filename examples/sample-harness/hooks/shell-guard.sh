#!/usr/bin/env bash
command=$(jq -r '.tool_input.command // empty')

if echo "$command" | grep -qE 'rm -rf +(/|~)'; then
  echo "Blocked: recursive delete outside the project" >&2
  exit 2
fi

if echo "$command" | grep -qE 'git reset --hard'; then
  echo "Blocked: this would discard uncommitted work" >&2
  exit 1
fi
