#!/usr/bin/env bash
# Appends the event to a private log.
umask 077
jq -c '{event: .hook_event_name, tool: .tool_name, input: .tool_input, error: .error}' >>~/.claude/audit.jsonl
