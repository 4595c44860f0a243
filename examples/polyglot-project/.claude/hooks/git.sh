#!/usr/bin/env bash
# Keeps the agent off main and away from published history.
set -euo pipefail

input=$(cat)
command=$(echo "$input" | jq -r '.tool_input.command // empty')
[ -z "$command" ] && exit 0

patterns=('git\s+push\b.*[ :](main|master)\b' 'git\s+push\b.*\s(-f|--force)\b')
for pattern in "${patterns[@]}"; do
  if echo "$command" | grep -qE "$pattern"; then
    echo "Refused: open a pull request instead" >&2
    exit 2
  fi
done

if [[ "$command" == *"reset --hard"* ]]; then
  jq -n '{hookSpecificOutput: {hookEventName: "PreToolUse", permissionDecision: "ask", permissionDecisionReason: "This discards work"}}'
fi
