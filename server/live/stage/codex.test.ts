import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { startCodex } from './codex';
import type { Surroundings } from './session';

const RACE =
  'error building bubblewrap command: Fatal error: failed to enumerate unreadable glob paths under /work/project: ' +
  '/work/project/.codex: No such file or directory (os error 2)';

/** How a session ends with an imitation of Codex that answers `thread/start` with each of these errors first. */
async function endingAfter(errors: readonly string[]): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), 'scorecard-codex-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const command = join(folder, 'codex.cjs');
  const imitation = `#!${process.execPath}
    const errors = ${JSON.stringify(errors)};
    const say = (message) => console.log(JSON.stringify(message));
    require('node:readline').createInterface(process.stdin).on('line', (line) => {
      const { id, method } = JSON.parse(line);
      const message = method === 'thread/start' && errors.shift();
      if (id) say(message ? { id, error: { message } } : { id, result: {} });
      if (method === 'turn/start') say({ method: 'turn/completed', params: { turn: { status: 'it began' } } });
    });`;
  writeFileSync(command, imitation, { mode: 0o755 });
  const stage = { command, home: folder, project: folder, userFolder: folder, trusts: {}, overrides: [] };
  const session = startCodex({ stage, modelUrl: '' } as unknown as Surroundings);
  const { output } = await session.over;
  await session.stop();
  return output;
}

describe.runIf(process.platform === 'linux')('a start of Codex', () => {
  it('outlasts a race between the helpers of its sandbox', async () => {
    expect(await endingAfter([RACE, RACE])).toContain('it began');
  });

  it('gives up where that error lasts', async () => {
    expect(await endingAfter(Array(50).fill(RACE))).toBe(RACE);
  });

  it('reports any other error at once', async () => {
    expect(await endingAfter(['no model provider'])).toBe('no model provider');
  });
});
