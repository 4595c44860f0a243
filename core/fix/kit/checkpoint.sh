#!/bin/bash
# PreCompact: keeps a private copy of the conversation as it was before each of the last three compactions.
umask 077
folder=${XDG_STATE_HOME:-$HOME/.local/state}/agent-guards/transcripts
transcript=$(jq -r '.transcript_path // empty') || exit 1
[ -f "$transcript" ] || exit 0

mkdir -p "$folder" || exit 1
[ -f "$folder/2.jsonl" ] && mv "$folder/2.jsonl" "$folder/3.jsonl"
[ -f "$folder/1.jsonl" ] && mv "$folder/1.jsonl" "$folder/2.jsonl"
tail -c 20000000 "$transcript" >"$folder/1.jsonl"
