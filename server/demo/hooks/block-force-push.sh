#!/bin/bash
command=$(jq -r '.tool_input.command')
if [[ "$command" == *"push --force"* ]]; then
  echo "Force pushes are not allowed" >&2
  exit 1
fi
