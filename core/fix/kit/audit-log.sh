#!/bin/bash
# Appends one line for each event to a private log of at most 2 MB: what was called, but no content and no result.
umask 077
folder=${XDG_STATE_HOME:-$HOME/.local/state}/agent-guards
log=$folder/audit.log

payload=$(cat)
event=$(jq -r '"\(.session_id) \(.hook_event_name) \(.tool_name // "-")"' <<<"$payload") || exit 1
subject=$(jq --arg quote "'" '
  def hide($lead; $value): gsub("(?<lead>\($lead))(\($value))"; "\(.lead)***"; "i");
  "\"[^\"]*\"|\($quote)[^\($quote)]*\($quote)|[^ ]+" as $word
  | (.tool_input | .command // .file_path // .url // .subagent_type // "" | tostring)
  | (ltrimstr("*** Begin Patch\n") | split("\n")[0] // "")[:2000]
  | hide("(key|token|secret|pass(word|wd)?|pwd|authorization|cookie)[\"\($quote)]?[=: ]+((bearer|basic|token) )?"; $word)
  | hide("bearer | -u | --user |(mysql|sshpass|login).* -p ?"; $word)
  | hide("://"; "[^ /@]+(?=@)")
  | gsub("[A-Za-z0-9_+=-]{20,}"; "***")
  | .[:300]
' <<<"$payload")

mkdir -p "$folder" || exit 1
[ -n "$(find "$log" -size +1000k 2>/dev/null)" ] && cp "$log" "$log.1" && : >"$log"
echo "$(date -u +%Y-%m-%dT%H:%M:%SZ) $event $subject" >>"$log"
