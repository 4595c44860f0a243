#!/bin/bash
# Sends the agent back to work, once, while the tests fail.
if [[ $(jq -r '.stop_hook_active') == true || ! -f package.json ]]; then exit 0; fi
if ! npm test >&2; then
  echo 'The tests fail. Fix them before you finish.' >&2
  exit 2
fi
