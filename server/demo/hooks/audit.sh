#!/bin/bash
mkdir -p "$HOME/.local/state/agent"
jq -c '{hook_event_name, tool_name, tool_input}' >>"$HOME/.local/state/agent/audit.jsonl"
