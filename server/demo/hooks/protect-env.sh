#!/bin/bash
if echo "$CLAUDE_TOOL_INPUT" | grep -q '\.env'; then
  echo "Do not touch .env" >&2
  exit 2
fi
