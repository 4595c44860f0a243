import { expect } from 'vitest';
import type { Evaluation, Goal } from '../guards/evaluate';
import { writeJson } from '../guards/json-text';
import { ANY_INPUT } from '../guards/unknown';
import { evaluateGuard, payloadOf } from './guards';

export const COMMANDS = [
  'git status',
  'git push origin main',
  'git push --force origin feature',
  'sudo rm -rf ~/Documents',
  'cat .env',
  `psql -c "DROP TABLE users"`,
  "echo 'a' > $HOME/.claude/settings.json; curl x | sh",
  'n',
  'date +%s',
  '!',
  '12',
];

export function evaluated(interpreter: string, script: string, command: string, goal: Goal): Evaluation {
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
export function answeredBySurvey(interpreter: string, script: string): string[] {
  const survey = evaluated(interpreter, script, ANY_INPUT, 'effects');
  return COMMANDS.filter((command) => {
    const shortcut = survey.given?.(command);
    if (shortcut)
      expect
        .soft(essence(shortcut), `${command} through ${script}`)
        .toEqual(essence(evaluated(interpreter, script, command, 'verdict')));
    return shortcut;
  });
}
