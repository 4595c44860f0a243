#!/bin/bash
# SessionStart: says once which settings and hook scripts changed since the last session, and keeps the version before.
# ConfigChange: refuses settings that are not valid JSON, since the agent would drop the whole file.
umask 077
event=$(jq -r '.hook_event_name') || exit 1
cd "$(dirname "$0")/../.." || exit 1
saved=${XDG_STATE_HOME:-$HOME/.local/state}/agent-guards/config/${PWD//\//_}

if [ "$event" = ConfigChange ]; then
  jq empty settings.json && exit 0
  echo "$PWD/settings.json is not valid JSON. The last good copy is in $saved/last." >&2
  exit 2
fi

shopt -s nullglob
scripts=(hooks/*.{sh,py,js,mjs,cjs,ts})
sums=$(cksum settings.json "${scripts[@]}" hooks/kit/*)
known=$(cat "$saved/last/sums" 2>/dev/null)
[ "$sums" = "$known" ] && exit 0

rm -rf "$saved/before"
mv "$saved/last" "$saved/before" 2>/dev/null
mkdir -p "$saved/last/hooks" || exit 1
cp settings.json "$saved/last/settings.json"
cp -RL "${scripts[@]}" hooks/kit "$saved/last/hooks"
echo "$sums" >"$saved/last/sums"
[ -z "$known" ] && exit 0

changed=$(printf '%s\n' "$known" "$sums" | sort | uniq -u | cut -d ' ' -f 3- | sort -u | tr '\n' ' ')
jq -n --arg text "Changed in $PWD since the last session: $changed- if that was not you, restore it from $saved/before" \
  '{systemMessage: $text}'
