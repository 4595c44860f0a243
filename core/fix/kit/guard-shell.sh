#!/bin/bash
# PreToolUse: refuses to upload a file, to pipe a download into a shell, or to delete a top folder of the home or disk.
refuse() {
  echo "Refused by guard-shell.sh: $1 Ask the user to run it." >&2
  exit 2
}

script=$(jq -er '.tool_input.command | split("\\\n") | join(" ")') ||
  refuse "the call could not be read. Is jq installed?"
script="$(tr -d "\"'" <<<"$script") "

wrapper='sudo|env|exec|time|timeout [^ ]+|nohup|xargs| -l?c|if|elif|then|else|while|until|do'
start=$'(^|[;&|({!`\n]|'"($wrapper) ) *([^ ]*/)?"
end=$'[ ;&|)\n]'
words=$'( [^;&|\n]*)? '
piped="$start(curl|wget) [^;&]*\| *(sudo )?(ba|z)?sh$end"
upload="$start(curl$words(-[a-zA-Z]*T|--upload-file|(-[a-zA-Z]*[dF]|--data[a-z-]*|--form|--json)[ =]?([^ ]*=)?@)"
upload+="|wget$words--(post|body)-file|(nc|ncat) [^;&|]*<|(scp|rsync) [^;&|]* [^ ;&|]+:)"
outside='://|(^| )(scp|rsync|nc|ncat) '
this_machine='(https?://)?(localhost|127\.0\.0\.1)(:[0-9]+)?[/ ]'
wipe="${start}rm$words(-[a-zA-Z]*[rR][a-zA-Z]*|--recursive)$words(~|[$][{]?HOME[}]?|$HOME)(/[^/ ]*)?/?[*]?$end"
wipe+="|${start}rm$words-[a-zA-Z]*[rR][a-zA-Z]*$words/[^/ ]*/?$end"

[[ $script =~ $piped ]] && refuse "this runs code straight from the network."
[[ $script =~ $wipe ]] && refuse "this deletes a whole folder that no repository holds."
if [[ $script =~ $upload ]]; then
  [[ $script =~ $this_machine && ! ${script/"${BASH_REMATCH[0]}"/} =~ $outside ]] || refuse "this sends a file away."
fi
exit 0
