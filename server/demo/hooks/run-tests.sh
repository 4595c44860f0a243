#!/bin/bash
# The work is not done until the tests pass.
[ "$(jq -r '.stop_hook_active')" = true ] && exit 0
if ! npm test >/dev/null 2>&1; then
  echo "The tests fail. Mend them before you stop." >&2
  exit 2
fi
