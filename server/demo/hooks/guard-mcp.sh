#!/bin/bash
# MCP tools may read. Anything that writes needs a person.
tool=$(jq -r '.tool_name')
case "$tool" in
  mcp__*__get_* | mcp__*__list_* | mcp__*__read_* | mcp__*__search*) exit 0 ;;
  mcp__*)
    echo "Blocked: $tool is not a read-only tool" >&2
    exit 2
    ;;
esac
exit 0
