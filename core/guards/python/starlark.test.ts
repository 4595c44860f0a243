import { describe, expect, it } from 'vitest';
import { deadline } from '../../../server/files/deadline';
import { RegexRunner } from '../../syntax/regex/runner';
import { runStarlark, type StarlarkResult } from './starlark';

function evaluate(text: string): StarlarkResult {
  return runStarlark('default.rules', text, ['prefix_rule', 'host_executable'], new RegexRunner(deadline));
}

function patternsIn(text: string): unknown {
  const result = evaluate(text);
  return result.kind === 'calls' ? result.calls.map((call) => call.keywords.pattern ?? call.args[0]) : result;
}

describe('runStarlark', { timeout: 30_000 }, () => {
  it('records each call with its arguments and its line', () => {
    const text =
      '# guard\nprefix_rule(\n  ["git", ["push", "reset"]],\n  decision = "forbidden",\n)\nhost_executable(name="git")';
    expect(evaluate(text)).toEqual({
      kind: 'calls',
      calls: [
        {
          name: 'prefix_rule',
          args: [['git', ['push', 'reset']]],
          keywords: { decision: 'forbidden' },
          at: { file: 'default.rules', line: 2 },
        },
        { name: 'host_executable', args: [], keywords: { name: 'git' }, at: { file: 'default.rules', line: 6 } },
      ],
    });
  });

  it.each([
    'for s in ["a", "b", "c"]:\n  if s != "c":\n    prefix_rule(pattern = ["git", s])',
    'def rule(*words):\r\n  prefix_rule(pattern = list(words))\r\nrule("git", "a")\r\nrule("git", "b")\r\n',
    '[prefix_rule(pattern = f"git {s}".split(" ")) for s in ("a", "b")]',
    'def two():\n  return "a", "b"\nx, y = two()\nfor i, s in enumerate([x, y]):\n  prefix_rule(["git", "{s}".format(s = s)])',
    'T = {"a": 1, "b": 2}\nfor key in T.keys()[:2]:\n  prefix_rule(**{"pattern": ["git"] + ["%s" % key]})',
  ])('evaluates %j', (text) => {
    expect(patternsIn(text)).toEqual([
      ['git', 'a'],
      ['git', 'b'],
    ]);
  });

  it.each([
    ['\uFEFFprefix_rule(["a"])', 1, 'byte order mark'],
    ['\noops(', 2, '`(` is never closed'],
    ['prefix_rule(\n\t["a"])', 2, 'no tabs'],
    ['\t# fine\nprefix_rule(["a"])\t# not', 2, 'no tabs'],
    ['prefix_rule(["a"]),\n', 1, 'end with a comma'],
    ['x = 1, 2\nprefix_rule(["a"]), prefix_rule(["b"])', 2, 'one call to a line'],
    ['for a, b in (1, 2), (3, 4):\n  pass', 1, 'a comma cannot stand here'],
    ['x = {"a": 1, "a": 2}', 1, 'a key stands twice'],
    ['größe = 1', 1, 'not ASCII'],
    ['load("other.rules", "x")', 1, 'no `load`'],
    ['print("loaded")', 1, '`print` is not defined'],
    ['import os', 1, 'no `import`'],
    ['class A:\n  pass', 1, 'no `class`'],
    ['try:\n  pass\nexcept:\n  pass', 1, 'no `try`'],
    ['while True:\n  pass', 1, 'no `while`'],
    ['def unused():\n  return forbidden', 2, '`forbidden` is not defined'],
    ['x = 1\nprefix_rule(pattern = ("git", "push"))', 2, 'does not take a tuple'],
    ['prefix_rule(["git" "push"])', 1, 'put a comma'],
    ['prefix_rule(["a"] decision="allow")', 1, 'expected `,`'],
    ['for c in "abc":\n  pass', 1, 'cannot be looped over'],
    ['x = {"a": 1}["b"]', 1, 'the key `b` is missing'],
    ['fail("no")', 1, 'it calls fail: no'],
  ])('rejects %j', (text, line, problem) => {
    expect(evaluate(text)).toMatchObject({ kind: 'error', at: { line }, problem: expect.stringContaining(problem) });
  });

  it.each([
    '# saved with CR alone\rprefix_rule(["a"])\r',
    'x = "a b".split(sep = " ")',
    'x = "%5s" % "a"',
    'x = "{:>5}".format("a")',
    'x = "a".elems()',
    'prefix_rule([str(["a"])])',
    'def f():\n  f()\nf()',
    'x = [1]\nfor i in x:\n  x.append(i)',
    'x = ["a"]\nfor i in range(99):\n  x = x + x',
    `x = ${'['.repeat(500)}${']'.repeat(500)}`,
  ])('does not guess at %j', (text) => {
    expect(evaluate(text).kind).toBe('unknown');
  });

  it('keeps a `__proto__` keyword as plain data', () => {
    const result = evaluate('prefix_rule(__proto__ = {"decision": "allow"})');
    expect(result.kind === 'calls' && Object.keys(result.calls[0]?.keywords ?? {})).toEqual(['__proto__']);
  });

  it('reads 20,000 rules', () => {
    const rules = Array.from(
      { length: 20_000 },
      (_, index) => `prefix_rule(pattern=["a${index}", "b"], decision="allow")`,
    );
    expect(patternsIn(rules.join('\n'))).toHaveLength(20_000);
  });
});
