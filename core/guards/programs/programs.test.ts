import { expect, test } from 'vitest';
import { certainExit, compareWithReality, evaluateScript, payloadOf } from '../../testing/guards';

const FILES = { 'list.txt': 'one\ntwo', 'rules/a': 'one rule\n' };
const PAYLOAD = JSON.stringify(payloadOf('Bash', { command: 'git push origin main' }));

const lines = (text: TemplateStringsArray): string[] => String.raw(text).trim().split('\n');

test.each(lines`
for p in '[a-zA-Z0-9-_]' '[[:alnum:]-_]' '[ -[:alpha:]]' '[[:word:]]' '[^:space:]' 'a{1,99999}'; do echo a | grep -qE "$p"; echo $?; done
for p in '[a-z0-9_-]' '[-a-z]' '[[:alnum:]-]' '[+--a]' '[--/a]' '[^-b]' '[]-a]'; do echo a | grep -qE "$p"; echo $?; done
for t in 'a"x"' "b'x'" 'b"x' c; do echo "$t" | grep -qE 'a(.)x\1|b(.)x\2'; echo $?; done
r='[a-z0-9-.]'; [[ a =~ $r ]]; echo $?
for p in '(?<!echo\s*)git' '(?<!echo.+)git' '[\w-.]' '[a-\d]'; do echo git | grep -qP "$p"; echo $?; done
for p in '(?<=^|\s)git' '(?<!\*[+?])git' '(?<!(?:ab){2})git' '[\w.-]' '[\w\-.]' '(x?)\1git' '(?:x)?(g)it\1?'; do echo git | grep -qP "$p"; echo $?; done
echo 'sudo rm' | sed 's/(sudo) (.*)/\2/'; echo $?; echo a | sed -E 's/\(a\)/\1/'; echo $?; echo 'a(' | sed -E 's/(a)[(]/\\2\1/'
printf 'a\nb' | tac; echo AB | tr '[[:upper:]]' '[[:lower:]]'; echo a:b:c:d | cut -d: -f-1,3-
V=1 env bash -c 'echo $V $0' -i
echo a | tee -ai out; echo b | tee --append out; cat out
cp rules copy; echo $?; cp list.txt list.txt; echo $?; cp list.txt rules/a new; echo $?; rm --force nope; echo $?; rm --recursive rules; echo $?
touch -c new; [ -e new ]; echo $?; f=$(mktemp -dt x.XXXX); [ -d "$f" ]; echo $?
echo -e '\U0001F6AB'
jq -nc '{a: [1]} | .a.b[]?'; echo $?; jq -nc '{a: 1} | [.a[]?], [.a.b?], [(.a.b.c)?]'
jq -nc '["a", 1] | any(test("a")), all(.[]; test("b")), first(.[] | select(test("a")))'; jq -nc '[1, "a"] | any(test("a"))'; echo $?
jq -nc '{a: null, b: {c: null}} | del(.a.x), del(.b.c.x), del(.a), del(.b.c), del(.x.y)'
jq 'if .tool_input.command | test("push") then "no\n" | halt_error(2) else empty end' 2>&1; echo $?
echo a | awk '{ if ($1 == "b") { print 1 } else print 2; if (0) print 3; else print 4 }'
`)('agrees with the real tools on %s', (script) => {
  const [result] = compareWithReality({ command: 'bash guard.sh', files: { ...FILES, 'guard.sh': script } }, [PAYLOAD]);
  expect(result?.predicted).toEqual(result?.real);
});

test.each(lines`
echo git | grep -qP '(?<=(^|\s))git'
echo git | grep -qP '(x)?\1git'
echo git | grep -qE '(g|(x))(\2it)'
echo git | grep -qP '\u0067it'
echo git | grep -qP -e x -e git
echo a | sed '2s/\(/x/'
echo a | sed $'s/a/b\nc/'
sed -n p list.txt list.txt
echo 'a b' | cut -d' ' -f2-1
echo 'a b' | cut -d' ' -c1
echo abc | tr a-c '[:upper:]'
echo aéc | tr -d '\200-\377'
printf '' | xargs -0 -r false
f=$(mktemp -t guard)
date -v-1d > /dev/null
jq -n '{a: if true then 1 else 2 end}'
jq -n --arg label 1 '$label'
jq -n '1 < 2 < 3'
jq -n '"a" | test("[\\w-.]")'
jq -n '"a" | nosuch | halt_error(2)' > /dev/null; [ $? = 2 ]
echo a | awk '{ log = 1; print }'
echo a | awk '{ if (1) { print 1 }; else print 2 }'
`)('claims no result for %s, which some real tools refuse or read otherwise', (script) => {
  expect(certainExit(evaluateScript(script, 'ls', FILES))).toBeUndefined();
});

test('names the cause where sed lacks a group', () => {
  const { faults } = evaluateScript(String.raw`jq -r .tool_input.command | sed 's/^sudo (.*)/\1/' | grep -q push`);
  expect(faults).toMatchObject([{ code: 'hook-pattern-dead', message: expect.stringContaining('Add -E') }]);
});
