import { describe, expect, it } from 'vitest';
import { answeredBySurvey, COMMANDS, evaluated } from '../testing/surveys';
import { ANY_INPUT } from './unknown';

it('leaves text beyond ASCII to a run, which knows where the locale matters', () => {
  const guard = (suffix: string): string =>
    `c=$(jq -r .tool_input.command); echo "$c${suffix}" | grep -qE 'main\\b' && exit 2`;
  expect(answeredBySurvey('bash', guard(''))).toEqual(COMMANDS);
  expect(answeredBySurvey('bash', guard('é'))).toEqual([]);
});

it.each(['|| exit', '; exit'])('names the line of a bare exit after a test: %s', (ending) => {
  expect(answeredBySurvey('bash', `jq -r .tool_input.command | grep -q main ${ending}\nexit 2`)).toEqual(COMMANDS);
});

it('follows one path for all the globs of a case item', () => {
  const globs = Array.from({ length: 100 }, (_, index) => `*.x${index}`).join('|');
  const guard = `case $(jq -r .tool_input.command) in ${globs}|*.env) exit 2;; esac`;
  expect(evaluated('bash', guard, ANY_INPUT, 'effects').endings.map(({ status }) => status)).toEqual([0, 2]);
  expect(answeredBySurvey('bash', guard)).toEqual(COMMANDS);
});

const lines = (text: string): string[] => text.trim().split('\n');

/** Each way of carrying the command about is tried with each way of testing it. */
const LANGUAGES = {
  bash: {
    guard: (carry: string, test: string) =>
      `i=$(cat); c=$(echo "$i" | jq -r .tool_input.command)\n${carry}\nif ${test}; then exit 2; fi`,
    carries: lines(String.raw`
:
shopt -s nocasematch
c=$(echo $c)
c=$(printf "$c")
c=$(printf '%s' $c)
c=$(printf '%s\n' "$c")
c=$(printf '%5s' "$c")
c=$(printf '%.3s' "$c")
c=$(printf '%q' "$c")
c=$(echo -e "$c")
c=$(echo "$c" | tr A-Z a-z)
c=$(echo "$c" | head -1)
c=$(echo "$c" | head -c 4)
c=$(echo "$c" | cut -d' ' -f1)
c=$(echo "$c" | xargs)
c=$(echo "$c" | sed 's/git//')
c=$(echo "$c" | awk '{print $1}')
c=$(echo "$c" | awk '{print}')
c=$(echo "$c" | sort | uniq | tail -1)
c=$(echo "$c" | rev)
c=$(basename "$c")
c=$(dirname "$c")
c=$(realpath -m "$c")
c=$(echo "$i" | jq .tool_input.command)
c=$(echo "$i" | jq -r '.tool_input.command | ascii_downcase')
c=$(echo "$i" | jq -r '.tool_input.command | split(" ")[0]')
c=$(echo "$i" | jq -r '.tool_input.command | @sh')
c=$(echo "$i" | jq -r '.tool_input.command | ltrimstr("git ")')
c=$(echo "$i" | jq -r '.tool_input.command[4:]')
c=$(echo "$i" | jq -r '.tool_input.command | tojson')
c=$(echo "$i" | jq -r '.tool_input.command | select(. != "n")')
c=$(echo "$i" | jq -r '.tool_input.command | if . < "h" then "git" else . end')
c=$(echo "$i" | jq -r '.tool_input | {(.command): 1} | .n')
c=$(echo "$i" | jq -r '"\(.tool_input.command) " * 2')
c=$(echo "$i" | jq -r '.tool_input.command / " " | .[0]')
c=$(echo "$i" | jq -r '[.tool_input.command] - ["n"] | .[0]')
c=$(echo "$i" | jq -c .tool_input)
c=$(jq -rn --arg c "$c" '$c')
c=$(jq -Rr . <<< "$c")
c=$(echo "$c" | cat -n)
c=$(printf '%b' "$c")
c=$(printf '%d' "$c")
c=$(echo "$c" | grep -v git)
c=$(echo "$c" | grep -o 'git.*')
c=$(sh -c "echo $c")
c=$(eval echo "$c")
c=$(env C="$c" printenv C)
mapfile -t -d ' ' a <<< "$c"; c=$a
IFS=' ' read -r -d ' ' c <<< "$c"
c=$i
c=$(cat <<< "$c")
read c <<< "$c"
read -r c rest <<< "$c"
set -- $c; c=$1
a=($c); c=$a
for w in $c; do c=$w; break; done
f() { c=$1; }; f $c
IFS=/; c=$(echo $c)
export c=$c
declare -i c="$c"
c=" $c "`),
    tests: lines(`
[ -n $c ]
[ -z $c ]
[ $c ]
[ $c != n ]
[ "$c" = "git status" ]
[ "$c" != n -a "$c" != 12 ]
[ "$c" -gt 5 ]
[ "$c" ]
[ "$c" != n -o "$c" ]
[ -f "$c" ]
[[ n == $c ]]
[[ $c < h ]]
echo n | grep -q "$c"
[[ $c == *"drop table"* ]]
[[ $c == "GIT STATUS" ]]
[[ $c =~ ^git.push ]]
[[ $c =~ drop ]]
[[ $c != git* ]]
case $c in *drop*|git) true;; *) false;; esac
case $c in *drop*|"git "*main|?2|***|*'> $'*) true;; *) false;; esac
echo $c | grep -q 'git push'
echo "$c" | grep -qx git
echo "$c" | grep -qv '"DROP'
echo -n "$c" | grep -qE '%s|^n$'
grep -qiw main <<< $c
echo "$i" | jq -e '.tool_input.command | test("push")' > /dev/null
echo "$i" | jq -e '.tool_input.command | contains("push")' > /dev/null`),
  },
  python3: {
    guard: (carry: string, test: string) =>
      `import json, os, re, shlex, sys, fnmatch\nd = json.load(sys.stdin)\nc = d["tool_input"]["command"]\nc = ${carry}\nif ${test}: sys.exit(2)`,
    carries: lines(`
c
c.lower()
c.upper()
c.casefold()
c.strip()
c.strip("g")
c[4:]
c.split()[0]
" ".join(c.split())
c.replace("git ", "")
f" {c} "
f"{c!r}"
f"{c:.3}"
"%s" % c
"%r" % c
"{}".format(c)
c.format()
repr(c)
str(d["tool_input"])
json.dumps(c)
json.dumps(d)
os.path.basename(c)
os.path.expanduser(c)
os.path.expandvars(c)
os.path.normpath(c)
os.path.join("a", c)
shlex.quote(c)
re.sub("git", "", c)
re.escape(c)
c.encode().decode()
c.splitlines()[0]`),
    tests: lines(`
c
c == "git status"
c in ("n", "git")
"drop table" in c
'"DROP' in c
"$HOME" in c
c.startswith("git")
c.endswith(("main", "env"))
c.find("push") > 3
re.search("^git push", c)
re.match("push", c)
re.fullmatch("git", c)
re.search("drop", c, re.I)
fnmatch.fnmatch(c, "git*")
len(c) > 10`),
  },
  node: {
    guard: (carry: string, test: string) =>
      `const path = require('path'), d = JSON.parse(require('fs').readFileSync(0, 'utf8'));\nlet c = d.tool_input.command;\nc = ${carry};\nif (${test}) process.exit(2);`,
    carries: lines(`
c
c.toLowerCase()
c.toUpperCase()
c.trim()
c.normalize()
c.slice(4)
c.padStart(20)
c.split(' ')[0]
c.replace('git ', '')
' ' + c + ' '
String(c)
[c].join()
JSON.stringify(c)
JSON.stringify(d)
encodeURIComponent(c)
path.basename(c)
path.resolve(c)
Buffer.from(c).toString()
Buffer.from(c).toString('hex')
require('util').format(c)
require('util').inspect(c)`),
    tests: lines(`
c
c === 'git status'
c == 12
['n', 'git'].includes(c)
c.includes('drop table')
c.includes('"DROP')
c.includes('git', 2)
c.startsWith('git')
c.startsWith('push', 4)
c.endsWith('main')
c.indexOf('push') > 3
/^git push/.test(c)
/drop/i.test(c)
/push/y.test(c)
c.match(/push/)
c.length > 10`),
  },
};

describe.each(Object.entries(LANGUAGES))('%s', (interpreter, { guard, carries, tests }) => {
  it('answers a plain guard from its survey', () => {
    expect(
      answeredBySurvey(interpreter, guard(carries[0] ?? '', tests.find((test) => test.includes('git status')) ?? '')),
    ).toEqual(COMMANDS);
  });

  it.each(carries)('answers from its survey as a run does, or not at all, after %s', (carry) => {
    for (const test of tests) answeredBySurvey(interpreter, guard(carry, test));
  });
});
