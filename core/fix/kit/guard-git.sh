#!/bin/bash
# PreToolUse: refuses pushes to a protected branch, force pushes and hard resets, in spellings that rules miss.
protected='main|master'

refuse() {
  echo "Refused by guard-git.sh: $1" >&2
  exit 2
}

script=$(jq -er '.tool_input.command | split("\\\n") | join(" ")') ||
  refuse "the call could not be read. Is jq installed?"
[[ $script == *git* ]] || exit 0

wrapper='sudo|env|command|exec|time|timeout|nice|nohup|xargs|eval|(ba|z)?sh|-[^ ]*|[0-9]+[smh]?|[A-Za-z_]+=[^ ]*'
wrapper+='|if|elif|then|else|while|until|do|[!{]'
git="^ *(($wrapper) +)*([^ ]*/)?git(( +-[Cc] +[^ ]+| +--[^ ]+)*) +(push|reset|checkout|switch)( .*)$"
to_protected="[ :+](refs/)?(heads/)?($protected)[ >]| --(all|mirror) "
forced=' (--force|-[a-zA-Z]*f[a-zA-Z]*|\+[^ ]+) '
names_a_branch='^( +-[^ ]*)* +[^ -][^ ]*( +-[^ ]*)* +[^ 0-9>-]|--tags'
on_protected="^( +-[^ ]*)* +($protected)( +[0-9]?[->][^ ]*)* +$"
moved_to=
names_head=' (HEAD|@|[$][^ ]*) '

# One simple command a line, without its quotes.
while read -r command; do
  [[ "$command " =~ $git ]] || continue
  options=${BASH_REMATCH[5]} verb=${BASH_REMATCH[7]} words=${BASH_REMATCH[8]}
  case $verb$words in
    reset*" --hard "*) refuse "a hard reset discards work. Use git stash, or ask the user to run it." ;;
    checkout*" -- "* | reset*) continue ;;
    checkout* | switch*) moved_to=$words && continue ;;
  esac
  [[ $words =~ $to_protected ]] && refuse "push a feature branch and open a pull request."
  [[ $words =~ $forced ]] && refuse "a force push can erase commits. Use --force-with-lease."
  if [[ $words =~ $names_head || ! $words =~ $names_a_branch ]]; then
    folder=.
    [[ $options == *"-C "* ]] && folder=${options##*-C }
    branch=${moved_to:-$(git -C "${folder%% *}" branch --show-current 2>/dev/null)}
    [[ " $branch " =~ $on_protected ]] && refuse "this would push a protected branch. Push a feature branch instead."
  fi
done <<<"$(tr -d "\"'" <<<"$script" | tr '\t' ' ' | tr ';&|()`' '\n')"
exit 0
