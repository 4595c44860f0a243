import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { type Launch, type Running, run, start } from './process';

const shell = (script: string, more: Partial<Launch> = {}): Launch => ({
  command: 'sh',
  args: ['-c', script],
  env: { PATH: process.env.PATH },
  ...more,
});

const isAlive = (pid: number): boolean =>
  existsSync(`/proc/${pid}`) && !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));

const firstNumber = async ({ stdout }: Running): Promise<number> => Number(String(await once(stdout, 'data')));

describe('a started program', () => {
  it('gets its input and only the environment given, and reports its exit', async () => {
    const ending = await run(shell('cat; echo "[$HOME]" >&2; exit 3'), 'hello');
    expect(ending).toMatchObject({ cause: 'exit', code: 3, stdout: 'hello', stderr: '[]\n' });
  });

  it('says when it is missing', async () => {
    const ending = await run({ command: '/no/such/program', args: [], env: {} });
    expect(ending).toMatchObject({ cause: 'unstarted', code: null, stderr: '/no/such/program was not found' });
  });

  it('keeps only the end of a flood', async () => {
    const ending = await run(shell('head -c 5000000 /dev/zero; printf end', { keptBytes: 100 }));
    expect([ending.stdout.length, ending.stdout.slice(-3)]).toEqual([100, 'end']);
  });

  it('is stopped at its timeout', async () => {
    expect(await run(shell('sleep 600', { timeoutMs: 20 }))).toMatchObject({ cause: 'timeout' });
  });

  it('is killed if it ignores SIGTERM', async () => {
    const running = start(shell('trap "" TERM; echo 1; sleep 600', { graceMs: 20 }));
    await firstNumber(running);
    expect(await running.stop()).toMatchObject({ cause: 'stopped', signal: 'SIGKILL' });
  });

  it.runIf(process.platform === 'linux')('takes its background jobs with it when it exits', async () => {
    const { stdout } = await run(shell('sleep 600 & echo $!'));
    await expect.poll(() => isAlive(Number(stdout)), { timeout: 60_000 }).toBe(false);
  });

  it.runIf(process.platform === 'linux')('takes with it a child that left its group', async () => {
    const running = start(shell(`setsid sh -c 'echo $$; exec sleep 600' & wait`));
    const pid = await firstNumber(running);
    expect(isAlive(pid)).toBe(true);
    await running.stop();
    await expect.poll(() => isAlive(pid), { timeout: 60_000 }).toBe(false);
  });
});
