import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { SAMPLES } from '../testing/guard-samples';
import { fuzzing, mutantsOfAny } from '../testing/mutation';
import { answeredBySurvey, evaluated } from '../testing/surveys';

describe.each(Object.entries(SAMPLES))('%s', (interpreter, { guards, programs }) => {
  it('ends a damaged script in some way, or gives up with a reason', () => {
    const property = fc.property(mutantsOfAny([...guards, ...programs]), (script) => {
      for (const { status, doubt } of evaluated(interpreter, script, 'git push origin main', 'verdict').endings)
        expect(status ?? doubt?.reason).toBeDefined();
    });
    fc.assert(property, fuzzing(1500));
  });

  it('answers from its survey as a run does, for whole guards', () => {
    expect(guards.flatMap((script) => answeredBySurvey(interpreter, script)).length).toBeGreaterThan(0);
  });

  it('answers from its survey as a run does, for damaged guards', () => {
    fc.assert(
      fc.property(mutantsOfAny(guards), (script) => void answeredBySurvey(interpreter, script)),
      fuzzing(300),
    );
  });
});
