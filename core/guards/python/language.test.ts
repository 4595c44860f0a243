import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { certainExit, type Exit, evaluateGuard } from '../../testing/guards';

const FIXTURES = join(import.meta.dirname, 'fixtures');
const SEED = 20_261_225;
const SAMPLES = 600;

function underCPython(programs: readonly string[]): Exit[] {
  const cwd = mkdtempSync(join(tmpdir(), 'python-'));
  try {
    const options = { cwd, input: JSON.stringify(programs), encoding: 'utf8', maxBuffer: 1e8 } as const;
    return JSON.parse(execFileSync('python3', [join(FIXTURES, 'run-programs.py')], options));
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

function predicted(program: string): Exit | undefined {
  return certainExit(evaluateGuard({ command: 'python3 case.py', files: { 'case.py': program } }, ''));
}

function casesIn(file: string): { name: string; program: string }[] {
  const [, ...cases] = readFileSync(join(FIXTURES, file), 'utf8').split('# case: ');
  return cases.map((text) => ({ name: text.slice(0, text.indexOf('\n')), program: text.slice(text.indexOf('\n')) }));
}

describe.each(['language.py', 'library.py'])('%s', (file) => {
  const cases = casesIn(file);
  const real = underCPython(cases.map(({ program }) => program));
  it.each(cases.map((each, index) => ({ ...each, exit: real[index] })))('$name', ({ program, exit }) => {
    expect(predicted(program)).toEqual(exit);
  });
});

it('never runs code that CPython refuses to parse', () => {
  const programs = casesIn('invalid.py').map(({ program }) => program);
  expect(underCPython(programs)).toEqual(programs.map(() => ({ status: 1, stdout: '' })));
  expect(programs.filter(predicted)).toEqual([]);
}, 30_000);

/** Fills each `§` of a template with a generated part. */
function filled(templates: readonly string[], part: fc.Arbitrary<string>): fc.Arbitrary<string> {
  return fc.constantFrom(...templates).chain((template) => {
    const pieces = template.split('§');
    return fc
      .tuple(...pieces.map(() => part))
      .map((parts) => pieces.reduce((all, piece, index) => all + parts[index] + piece));
  });
}

function lines(text: string): string[] {
  return text.trim().split(/\s*(?:\n| ¦ )\s*/);
}

function textFrom(units: readonly string[], maxLength: number): fc.Arbitrary<string> {
  return fc.array(fc.constantFrom(...units), { maxLength }).map((parts) => JSON.stringify(parts.join('')));
}

const VALUES = lines(`
  0 ¦ 1 ¦ 2 ¦ (-1) ¦ 2.5 ¦ True ¦ None ¦ "" ¦ "a" ¦ " a b " ¦ "a/b.c" ¦ "A,b,,a" ¦ "12" ¦ "é🛑" ¦ "%s" ¦ "{}"
  [] ¦ ["b", "a"] ¦ [1, 2, 1] ¦ () ¦ ("a", 1) ¦ {} ¦ {"a": 1, "b": None} ¦ {"a"}`);
const OPERATIONS = lines(`
  (§ + §) ¦ (§ - §) ¦ (§ * §) ¦ (§ // §) ¦ (§ % §) ¦ (§ | §) ¦ (§ & §) ¦ (-§) ¦ (not §) ¦ (§ and §) ¦ (§ or §)
  (§ == §) ¦ (§ < §) ¦ (§ >= §) ¦ (§ in §) ¦ (§ is None) ¦ (§ if § else §) ¦ §[§] ¦ §[§:] ¦ §[:§:§] ¦ [x for x in § if x]
  len(§) ¦ str(§) ¦ int(§) ¦ bool(§) ¦ list(§) ¦ dict(§) ¦ sorted(§) ¦ any(§) ¦ max(§) ¦ min(§, §) ¦ sum(§) ¦ list(zip(§, §))
  (§).get(§) ¦ (§).split(§) ¦ (§).rsplit(§, §) ¦ (§).strip(§) ¦ (§).lower() ¦ (§).startswith(§) ¦ (§).endswith(§, §)
  (§).find(§, §) ¦ (§).count(§) ¦ (§).index(§) ¦ (§).replace(§, §) ¦ (§).join(§) ¦ (§).partition(§) ¦ (§).pop(§) ¦ (§).format(§)
  list((§).items()) ¦ json.dumps(§) ¦ json.loads(§) ¦ os.path.basename(§) ¦ os.path.join(§, §) ¦ re.findall(§, §) ¦ list(range(§, §))`);
const REGEX_PARTS = lines(String.raw`
  a ¦ b ¦ - ¦ . ¦ \s ¦ \w ¦ \b ¦ \. ¦ [ab] ¦ [^a] ¦ [\w-] ¦ ^ ¦ $ ¦ * ¦ + ¦ ? ¦ {2} ¦ {1,2} ¦ | ¦ ( ¦ ) ¦ (a) ¦ (a|b)
  (?:a|ab) ¦ (?!b) ¦ (?<!a) ¦ (?<= ¦ \1 ¦ ((a)|b) ¦ (a*) ¦ \Z ¦ { ¦ ] ¦ [:-] ¦ [[:alpha:]] ¦ [a&&b]`);

const operand = fc.constantFrom(...VALUES);
const EXPRESSIONS: Readonly<Record<string, fc.Arbitrary<string>>> = {
  'operators and methods': filled(OPERATIONS, fc.oneof(operand, operand, filled(OPERATIONS, operand))),
  'regular expressions': fc
    .tuple(
      fc.constantFrom(
        're.findall(§)',
        're.split(§)',
        'bool(re.search(§))',
        'bool(re.fullmatch(§))',
        're.match(§).span()',
      ),
      textFrom(REGEX_PARTS, 5),
      textFrom([...'aab -.\né'], 6),
    )
    .map(([call, pattern, text]) => call.replace('§', () => `${pattern}, ${text}`)),
  'shell words': filled(
    lines(`
      shlex.split(§) ¦ shlex.split(§, posix=False) ¦ shlex.split(§, comments=True) ¦ list(shlex.shlex(§))
      list(shlex.shlex(§, posix=True, punctuation_chars=True)) ¦ list(shlex.shlex(§, punctuation_chars=";&"))`),
    textFrom([...`aab  '"\\#;&|-$\n`], 9),
  ),
  paths: filled(
    lines(`
      os.path.normpath(§) ¦ os.path.split(§) ¦ os.path.splitext(§) ¦ os.path.join(§, §) ¦ Path(§, §).parts ¦ str(Path(§).parent)
      Path(§).name ¦ Path(§).is_relative_to(§) ¦ Path(§).match(§) ¦ fnmatch.fnmatch(§, §)`),
    textFrom(['a', 'b', '/', '/', '.', '..', '*', '?', '[ab]', '[!a]', '['], 4),
  ),
};

it.each(Object.entries(EXPRESSIONS))(
  'agrees with CPython on generated %s',
  (_, arbitrary) => {
    const expressions = fc.sample(arbitrary, { seed: SEED, numRuns: SAMPLES });
    const programs = expressions.map(
      (expression) =>
        `import fnmatch, json, os, re, shlex\nfrom pathlib import Path\ntry:\n  print([${expression}])\nexcept Exception as error:\n  print([isinstance(error, kind) for kind in (TypeError, ValueError, LookupError, AttributeError)])`,
    );
    const real = underCPython(programs);
    const decided = programs
      .map((program, index) => ({
        code: expressions[index],
        ours: predicted(program)?.stdout,
        real: real[index]?.stdout,
      }))
      .filter(({ ours }) => ours !== undefined);
    expect(decided.filter(({ ours, real }) => ours !== real)).toEqual([]);
    expect(decided.length / programs.length).toBeGreaterThan(0.7);
  },
  60_000,
);
