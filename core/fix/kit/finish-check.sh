#!/bin/bash
# Stop and SubagentStop: sends the agent back, once, when its changes hold a conflict marker, breakpoint or focused test.
leftovers='^\+(<<<<<<< |>>>>>>> |[[:space:]]*(debugger;?$|breakpoint\(\)|binding\.pry|(it|test|describe)\.only\())'

# Without jq we cannot tell whether the agent was already sent back, and it might never stop.
again=$(jq -r '.stop_hook_active') || exit 1
[ "$again" = true ] && exit 0

found=$(git diff HEAD --no-color --no-ext-diff --unified=0 2>/dev/null | grep -E -m 5 -e "$leftovers")
[ -z "$found" ] && exit 0
printf 'The uncommitted changes hold these leftovers. Remove them if they are yours:\n%s\n' "$found" >&2
exit 2
