import fc from 'fast-check';
import { expect, it } from 'vitest';
import { workplace } from './harness/target';
import { InputError } from './model/errors';
import { GRADES } from './model/rubric';
import { scan, tryCalls } from './scan';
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

it.each(['claude-code', 'codex'])('a %s harness with a damaged file gets a grade, or a message', (name) => {
  const property = fc.property(fc.noBias(fc.constantFrom(...vectorsIn(name))).chain(withDamagedFile), (vector) => {
    try {
      expect(GRADES).toContain(scan(...targetOf(vector), { effective: true, inventory: true }).grade);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  });
  fc.assert(property, fuzzing(200));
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
