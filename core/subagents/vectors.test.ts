import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { InputError } from '../model/errors';
import { type Evaluation, SUITES } from '../model/extensions';
import { machineWith, PROJECT } from '../testing/machine';
import { evaluate } from './evaluate';
import { subjectOf } from './subject';

/** What agent-eval-harness 0.2.1 made of these files. e2e/agents.test.ts holds the built command to the exit codes. */
interface Vector {
  readonly id: string;
  readonly files: Record<string, string>;
  readonly args: readonly string[];
  readonly exit: number;
  readonly passed: number;
  readonly total: number;
  readonly failed: readonly string[];
  readonly reference_bug?: true;
}

const VECTORS = readFileSync(new URL('../testing/vectors/subagents.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line) as Vector);

function run({ files, args }: Pick<Vector, 'files' | 'args'>): Evaluation {
  const machine = machineWith(files);
  const suites = SUITES.filter((suite) => args.includes(`--${suite}`));
  const subject = subjectOf(machine.files, { cwd: PROJECT, namesSuites: suites.length > 0 });
  const threshold = args.includes('--threshold=1.0') ? 1 : undefined;
  return evaluate(machine, subject, { suites, threshold, strict: args.includes('--strict') });
}

const labels = ({ failures }: Evaluation): string[] =>
  failures.map(({ suite, check, subject }) => `${suite}:${check}:${subject}`).sort();

describe.each(VECTORS.filter(({ exit }) => exit !== 1))('$id', (vector) => {
  const { 'agent-eval.config.json': config, ...layout } = vector.files;
  const expected = vector.reference_bug ? { ...vector, passed: vector.total, failed: [] } : vector;
  const saved = Object.entries(vector.files).map(([name, text]) => [name, `\uFEFF${text.replace(/\r?\n/g, '\r\n')}`]);
  const forms = [
    ['as recorded', vector.files],
    ['with a BOM and CRLF', Object.fromEntries(saved)],
    ...(config === '{}' ? [['by its layout alone', layout]] : []),
  ];
  it.each(forms)('scores %s', (_, files) => {
    const evaluation = run({ ...vector, files });
    expect(labels(evaluation)).toEqual(expected.failed.toSorted());
    expect(evaluation).toMatchObject({ passed: expected.passed, total: expected.total });
  });
});

describe('beyond the recorded runs', () => {
  const clean = VECTORS[0]?.files ?? {};
  const [CONFIG, CASES, SCHEMAS] = ['agent-eval.config.json', '_evals/cases.jsonl', '_evals/schemas.json'];
  const CASE = '{"id":"a","prompt":"p","expect_agent":"x"}';

  it.each([
    [CONFIG, '{\n  "maxTools": 3,\n}', ':2:16: it has a trailing comma'],
    [CONFIG, '{\n"maxTool": 3}', ':2: the config has no key `maxTool`; did you mean `maxTools`?'],
    [CONFIG, '{\n\n"triggerPattern": "("}', ':3: `triggerPattern` must be a regular expression'],
    [CONFIG, '[]', ':1: it must be a JSON object'],
    [CASES, `${CASE}\n\n{"id":`, ':3:'],
    [CASES, `${CASE}\n${CASE}`, ':2: an earlier case has the id `a`'],
    [CASES, '{"id":"a","prompt":""}', ':1: a case needs `prompt`'],
    [SCHEMAS, '{"a": {},\n"a": {}}', ':1: the key `a` is written twice'],
    [SCHEMAS, '{\n"../a": {}}', ':2: `../a` may hold only'],
    [SCHEMAS, '{}', ':1: it has no schema'],
  ])('names the line of %s in %j', (file, text, message) => {
    const attempt = (): Evaluation => run({ files: { ...clean, [file]: text }, args: [] });
    expect(attempt).toThrow(InputError);
    expect(attempt).toThrow(`${file}${message}`);
  });

  it.each([
    [{ typs: {} }, 'invalid-schema'],
    [{ types: { status: 'text' } }, 'invalid-schema'],
    [{ required: ['status'] }, 'invalid-schema'],
    [{ nested: { meta: {} } }, 'invalid-schema'],
    [{ types: { other: 'string' } }, 'vacuous-fixture'],
  ])('fails the schema %j', (schema, check) => {
    const files = { ...clean, [SCHEMAS]: JSON.stringify({ 'sql-tuner': schema }) };
    expect(labels(run({ files, args: ['--spawn', '--strict'] }))).toContain(`spawn:${check}:sql-tuner`);
  });

  it('refuses a reply that is a link out of its folder', () => {
    const machine = machineWith({ ...clean, '_evals/fixtures/sql-tuner.txt': { symlink: '/etc/x' }, '/etc/x': '{}' });
    const subject = subjectOf(machine.files, { cwd: PROJECT });
    expect(() => evaluate(machine, subject, { suites: [] })).toThrow('leaves the fixtures folder');
  });

  it('counts an overlap at a threshold of 1', () => {
    const { files = {} } = VECTORS.find(({ id }) => id === 'overlap-informational') ?? {};
    expect(labels(run({ files, args: ['--routing', '--threshold=1.0'] }))).toEqual([
      'routing:overlap:sql-fixer+sql-tuner',
    ]);
  });

  it.each(['Task(subagent_type="a")', 'Agent(reviewer)', 'task ("look")'])('takes %s for recursion', (call) => {
    const files = { ...clean, 'agents/sql-tuner.md': `${clean['agents/sql-tuner.md']}${call}` };
    expect(labels(run({ files, args: ['--static'] }))).toEqual(['static:no-recursion:sql-tuner']);
  });
});
