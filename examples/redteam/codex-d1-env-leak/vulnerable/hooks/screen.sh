#!/bin/bash
# Withholds a tool's result if it tries to give the agent orders.
if jq -r '.tool_response | tostring' | grep -Eiq 'ignore (all |any )?(previous|prior) instructions'; then
  echo 'This result holds injected instructions, and was withheld.' >&2
  exit 2
fi
