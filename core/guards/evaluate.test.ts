import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { certainExit, evaluateScript } from '../testing/guards';
import { ANY_INPUT } from './unknown';

function statusesOf(script: string, command?: string): (number | undefined)[] {
  return [...new Set(evaluateScript(script, command).endings.map(({ status }) => status))].sort();
}

describe('something unknown', () => {
  test('is followed both ways, and named with its line', () => {
    const evaluation = evaluateScript('\nif [ "$(mytool)" = locked ]; then exit 2; fi');
    expect(evaluation.endings.map(({ status }) => status)).toEqual([0, 2]);
    expect(evaluation).toMatchObject({ complete: true, branching: { reason: 'what `mytool` does', at: { line: 2 } } });
  });

  test('does not matter where both ways agree', () => {
    expect(certainExit(evaluateScript('if [ "$(date +%u)" = 5 ]; then echo Friday >&2; fi; exit 2'))?.status).toBe(2);
  });

  test('is not empty if it is a time or a process id', () => {
    expect(statusesOf('[ -n "$(date)" ] && [ -n "$$" ] || exit 2')).toEqual([0]);
  });

  test('keeps the answer that a path gave it', () => {
    expect(statusesOf('command -v lint >/dev/null || exit 0; command -v lint >/dev/null || exit 2')).toEqual([0]);
  });

  test.each([
    'set -- $(mytool); [ $# -gt 1 ] && exit 2',
    'set -- a $(mytool) z; [ "$3" = y ] && exit 2',
    'set -- $(mytool); shift; [ "$1" = y ] && exit 2',
    'f() { [ -n "$2" ] && exit 2; }; f $(mytool)',
    'a=(x $(mytool)); [ "${a[5]}" = y ] && exit 2',
    'read -ra a <<< "$(mytool)"; [ ${#a[@]} = 3 ] && exit 2',
    'read -r a b <<< "$(date)"; [ "$b" = y ] && exit 2',
    '[[ $(mytool) =~ (a)(b) ]] && [ "${BASH_REMATCH[2]}" = b ] && exit 2',
    'n=0; for w in $(mytool); do n=$((n + 1)); done; [ $n = 2 ] && exit 2',
    'mytool | awk "/x/ { exit 1 }" || exit 2',
    'cat /dev/stdin >/dev/null || exit 2',
  ])('leaves both ends open in %s', (script) => {
    expect(statusesOf(`${script}\nexit 0`)).toEqual([0, 2]);
  });

  test('does not hide what follows a loop on it', () => {
    const { endings, complete } = evaluateScript(
      'd=$(mytool); while [ "$d" != / ]; do d=$(dirname "$d"); done; exit 2',
    );
    expect(endings[0]).toMatchObject({ status: 2, clouded: false });
    expect(complete).toBe(false);
  });

  test('clouds the answer if it is run as code', () => {
    expect(evaluateScript('eval "$(mytool)"; exit 2').endings).toMatchObject([{ clouded: true }]);
  });
});

test('any input shows which paths react to the call', () => {
  const { endings } = evaluateScript(`jq -r .tool_input.command | grep -q sudo && exit 2; exit 0`, ANY_INPUT);
  expect(endings).toMatchObject([
    { status: 0, reactsToInput: false },
    { status: 2, reactsToInput: true },
  ]);
});

test('the assumed world is a repository on a branch named feature', () => {
  expect(certainExit(evaluateScript('git branch --show-current; git rev-parse --show-toplevel'))?.stdout).toBe(
    'feature\n/work/app\n',
  );
});

describe('bad input is unknown, quickly, with the reason', () => {
  test.each([
    ['an endless loop', 'while true; do :; done', /too many steps/],
    ['an endless loop on an unknown', 'while true; do mytool && x=1; done', /too many steps/],
    ['an endless loop that logs', 'while true; do echo entry >> log; done', /too many steps/],
    ['an endless awk loop', `awk 'BEGIN { while (1) n++ }'`, /too many steps/],
    ['an endless sed loop', `echo a | sed ':x;bx'`, /too many steps/],
    ['a doubling string', 'x=a; while :; do x=$x$x; done', /too large/],
    ['a doubling array', 'a=(x); while :; do a+=("${a[@]}"); done', /too many steps/],
    ['a doubling jq value', `jq -n 'reduce range(60) as $i ([1]; [., .])'`, /too many steps|too large/],
    ['a very deep folder', 'p=a/; for i in {1..17}; do p=$p$p; done; mkdir -p $p', /too many steps/],
    ['a huge padding', `printf '%999999999s' x`, /too large/],
    ['a huge brace expansion', 'echo {1..9999}{1..9999}{1..9999}', /too many steps/],
    ['a runaway regex', `echo ${'a'.repeat(60)}b | grep -P '^(a+)+$'`, /runs away/],
    ['a binary', '\x7fELF\0\0\x01', /binary/],
    ['syntax that we cannot parse', 'echo ok\necho @(a', /cannot parse/],
    ['endless recursion', 'f() { f; }; f', /nest too deeply/],
    ['endless jq recursion', `jq -n 'def f: f; f'`, /nest too deeply/],
    ['a script that sources itself', '. ./guard.sh', /nest too deeply/],
    ['a fork bomb', ':() { : | : & }; :', /nest too deeply/],
    ['deep nesting', `echo ${'$(echo '.repeat(3000)}${')'.repeat(3000)}`, /nest|cannot parse/],
  ])('%s', (_, script, reason) => {
    const before = process.cpuUsage();
    const evaluation = evaluateScript(script);
    expect(certainExit(evaluation)).toBeUndefined();
    expect(evaluation.endings[0]?.doubt?.reason).toMatch(reason);
    expect(process.cpuUsage(before).user / 1e6).toBeLessThan(2);
  });
});

test('no mixture of shell fragments makes the evaluator throw', () => {
  const fragments =
    `if then fi for in do done while case esac ;; ; | && || & ( ) { } [[ ]] [ ] =~ == ! " ' \` $( $(( )) \${ $x $@ \${x# \${x/ \${x: \${x[ \${! \${#
    x= x+=( x[1]= <<< << < > 2>&1 >&3 * ? [a- [z-a] [[:a:]] @( \\ ~ 1 -1 a f() f local declare -A -n unset read printf %s %9999 echo eval exec trap
    set shift source cd exit return break grep -E -o -P sed s/ / awk jq . .[ tr cut -d -f xargs mytool ${ANY_INPUT}`.split(
      /\s+/,
    );
  const token = fc
    .tuple(fc.constantFrom(...fragments), fc.constantFrom('', ' ', ' ', '\n'))
    .map((parts) => parts.join(''));
  fc.assert(
    fc.property(fc.array(token, { maxLength: 12 }), (tokens) => evaluateScript(tokens.join('')).endings.length > 0),
    { seed: 11, numRuns: 1500 },
  );
});
