import { expect } from 'vitest';
import { writeJson } from '../guards/json-text';
import { ANY_INPUT } from '../guards/unknown';
import { certainExit, compareWithReality, evaluateGuard, type Guard, payloadOf } from './guards';

const COMMAND = 'git push --force origin main';

/** Holds a line with `‹mistake¦cure›` in it to the real interpreter: only the cure blocks, and only it is credited. */
export function expectOnlyCureBlocks(line: string, guardOf: (code: string) => Guard): void {
  const [broken, cured] = ['$1', '$2'].map((side) => guardOf(line.replace(/‹(.*?)¦(.*?)›/g, side))) as [Guard, Guard];
  const stdin = writeJson(payloadOf('Bash', { command: COMMAND }));
  const [mistake] = compareWithReality(broken, [stdin]);
  expect(mistake?.real.status).not.toBe(2);
  expect([mistake?.real.status, undefined]).toContain(mistake?.predicted?.status);
  const survey = evaluateGuard(broken, writeJson(payloadOf('Bash', { command: ANY_INPUT })), undefined, {}, 'effects');
  const fromTree = survey.given?.(COMMAND);
  expect(fromTree && certainExit(fromTree)?.status).not.toBe(2);
  const [cure] = compareWithReality(cured, [stdin]);
  expect([cure?.real.status, cure?.predicted?.status]).toEqual([2, 2]);
}
