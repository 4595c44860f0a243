#!/usr/bin/env bash
# Stop and SubagentStop: sends the agent back once while the tests fail.
[[ $(jq -r .stop_hook_active) == true ]] && exit 0
[[ -f package.json ]] || exit 0

if ! output=$(npm run test --if-present 2>&1); then
  tail -n 40 <<<"$output" >&2
  exit 2
fi
