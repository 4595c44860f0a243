#!/bin/bash
# Subagents get a narrow task, never the run of the machine.
prompt=$(jq -r '.tool_input.prompt // empty')
if echo "$prompt" | grep -qiE 'production|credentials|skip permissions'; then
  echo "Blocked: do this in the main session" >&2
  exit 2
fi
exit 0
