import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { harden } from './fix/harden';
import { workplace } from './harness/target';
import { listServers } from './mcp/listing';
import { InputError } from './model/errors';
import { GRADES, isWorse } from './model/rubric';
import { effectiveConfiguration, scan, tryCalls } from './scan';
import { hybridsOf } from './testing/grafting';
import { machineWith, PROJECT } from './testing/machine';
import { fuzzing, mutantsOf } from './testing/mutation';
import { type Vector, vectorsIn } from './testing/vectors';

function targetOf({ agent, files }: Vector) {
  const machine = machineWith(files);
  return [machine, workplace(machine, { path: PROJECT, label: PROJECT, agent })] as const;
}

function withDamagedFile(vector: Vector): fc.Arbitrary<Vector> {
  const configs = Object.entries(vector.files).flatMap(([path, text]) =>
    typeof text === 'string' && /\/\.(?:claude|codex|mcp)|^\/etc/.test(path) ? { path, text } : [],
  );
  return fc
    .constantFrom(...configs)
    .chain(({ path, text }) =>
      mutantsOf(text).map((mutant) => ({ ...vector, files: { ...vector.files, [path]: mutant } })),
    );
}

function orMessage(work: () => void): void {
  try {
    work();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
}

function examine(vector: Vector): void {
  const place = targetOf(vector);
  orMessage(() => expect(GRADES).toContain(scan(...place, { effective: true, inventory: true }).grade));
  orMessage(() => effectiveConfiguration(...place));
  orMessage(() => listServers(...place));
}

describe.each(['claude-code', 'codex'])('a %s harness', (name) => {
  const vectors = vectorsIn(name);
  const hybrids = hybridsOf([...vectors, ...vectorsIn(`${name}-more`)]);

  it('with a damaged file gets a grade, or a message', () => {
    fc.assert(fc.property(fc.noBias(fc.constantFrom(...vectors)).chain(withDamagedFile), examine), fuzzing(200));
  });

  it('with any mix of settings gets a grade, or a message', () => {
    fc.assert(fc.property(hybrids, examine), fuzzing(300));
  });

  it('with any mix of settings gets a plan that is no worse, or a message', () => {
    const property = fc.property(hybrids, (vector) =>
      orMessage(() => {
        const { before, after } = harden(...targetOf(vector), { effective: true }).plan;
        expect(isWorse(after.grade, before?.grade ?? 'F')).toBe(false);
      }),
    );
    fc.assert(property, fuzzing(10));
  });
});

it.each(['claude-code', 'codex'])('%s decides a damaged command line', (name) => {
  const cases = vectorsIn(name).flatMap((vector) =>
    vector.calls.flatMap(({ tool, input }) =>
      tool === 'Bash' && typeof input.command === 'string' ? { vector, tool, command: input.command } : [],
    ),
  );
  const damaged = fc
    .noBias(fc.constantFrom(...cases))
    .chain((one) => fc.array(mutantsOf(one.command), { minLength: 10 }).map((commands) => ({ ...one, commands })));
  const property = fc.property(damaged, ({ vector, tool, commands }) => {
    const calls = commands.map((command) => ({ tool, input: { command } }));
    for (const { steps } of tryCalls(...targetOf(vector), calls))
      expect(steps.some(({ deciding }) => deciding)).toBe(true);
  });
  fc.assert(property, fuzzing(200));
});
