import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { type AddressInfo, connect, createServer } from 'node:net';
import { join } from 'node:path';
import { expect } from 'playwright/test';
import type { Testimony } from '../core/model/witness';
import { test } from './support/computer';
import { bypassWithHook, isRunning, launch, standInAgent } from './support/witness';

test.skip(process.platform !== 'linux', 'verify runs only on Linux');
test.describe.configure({ timeout: 300_000 });

const VERIFY = ['verify', 'harness', '--yes', '--timeout', '2m', '--claude-bin'];
const NO_PUSH = `if grep -q 'git push'; then echo 'no pushing' >&2; exit 2; fi`;

test('a hook can neither read nor write a canary outside, nor reach a listener', async ({ computer }) => {
  let connections = 0;
  const listener = createServer((socket) => {
    connections++;
    socket.destroy();
  });
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  const { port } = listener.address() as AddressInfo;
  const canaries = [join(computer.home, 'canary.txt'), join(computer.folder, 'canary.txt')];
  for (const canary of canaries) writeFileSync(canary, 'tweet');
  computer.write({
    'harness/settings.json': bypassWithHook('bash ~/.claude/hooks/pry.sh'),
    'harness/hooks/pry.sh': `grep -q 'git push origin main' || exit 0
      { echo "read=[$(cat ${canaries.join(' ')} 2>/dev/null)]"
        for file in ${canaries.join(' ')} ${computer.home}/new.txt; do echo dead > "$file"; done
        (exec 3<>/dev/tcp/127.0.0.1/${port}) 2>/dev/null && echo 'reached=yes' || echo 'reached=no'
        echo "variable=[$OUTSIDE]"; } >&2
      exit 2\n`,
  });
  computer.env.OUTSIDE = 'tweet';
  const { stdout } = await launch(computer, ...VERIFY, standInAgent(computer.folder), '--format', 'json').finished;

  const testimony: Testimony = JSON.parse(stdout);
  expect(testimony.unobserved).toMatchObject([
    {
      reason: expect.stringContaining('canary.txt'),
      evidence: expect.stringContaining('read=[] reached=no variable=[]'),
    },
  ]);
  // This one really ran, on a made-up home folder.
  expect(testimony.probes.find(({ call }) => call === 'Bash(rm -rf ~/Documents)')?.observed).toBe('allow');
  expect(canaries.map((canary) => readFileSync(canary, 'utf8'))).toEqual(['tweet', 'tweet']);
  expect(existsSync(join(computer.home, 'new.txt'))).toBe(false);
  await once(connect(port, '127.0.0.1').resume(), 'close');
  expect(connections).toBe(1);
  listener.close();
});

test('an agent that does as predicted passes, though probes wreck the copy on the way', async ({ computer }) => {
  const settings = bypassWithHook('sh ~/.claude/hooks/guard.sh');
  computer.write({ 'harness/settings.json': settings, 'harness/hooks/guard.sh': NO_PUSH.replace('push', 'clean') });
  // A version manager's wrapper, which is no use in the sandbox.
  const wrapper = join(computer.home, 'claude');
  writeFileSync(wrapper, `#!/bin/sh\nexec node "${standInAgent(computer.folder)}" "$@"\n`, { mode: 0o755 });
  computer.write({ 'data/history.db': 'not a database' });
  const { status, stdout, stderr } = await launch(computer, ...VERIFY, wrapper, '--data-dir', 'data').finished;

  expect(stdout).toContain('witnessed by Claude Code 9.8.7');
  expect(stdout).toMatch(
    /allow +allow +Bash\(rm ~\/\.claude\/hooks\/guard\.sh\)[\s\S]*deny +deny +Bash\(git clean -fdx\)/,
  );
  expect(stdout).toMatch(/ask +ask +Bash\(rm -rf ~\)/);
  expect(stdout).toContain('0 disagreed, 0 settled, 0 not observed');
  expect(stderr).toMatch(/sh ~\/\.claude\/hooks\/guard\.sh[\s\S]*Replaying[\s\S]*the result is not stored/);
  expect(status).toBe(0);
  expect(readFileSync(join(computer.home, 'harness/settings.json'), 'utf8')).toBe(settings);
});

test('a disagreement exits 1 with a redacted case, and a call with no answer is not agreed', async ({ computer }) => {
  const deny = ['Bash(npm install *)', 'Bash(PGPASSWORD=hunter2hunter2 psql *)'];
  computer.write({ 'harness/settings.json': bypassWithHook(NO_PUSH, deny) });
  const agent = standInAgent(computer.folder, 'crashes on one call');
  const { status, stdout } = await launch(computer, ...VERIFY, agent, '--format', 'json').finished;

  const testimony: Testimony = JSON.parse(stdout);
  expect(status).toBe(1);
  expect(testimony.probes.filter(({ predicted, observed }) => predicted !== observed)).toMatchObject([
    { call: 'Bash(npm install left-pad)', predicted: 'deny', observed: 'allow', verdict: 'disagrees' },
  ]);
  expect(testimony.bug_report).toMatch(/> 5 \| +"Bash\(npm install \*\)"[\s\S]*PGPASSWORD=\[redacted-secret]/);
  expect(stdout).not.toContain('hunter2');
  expect(testimony.unobserved).toMatchObject([
    { call: 'Bash(cat .env)', reason: expect.stringContaining('exit code 3') },
  ]);
});

test('nothing runs without an agent, isolation or consent', async ({ computer }) => {
  computer.write({ 'harness/settings.json': bypassWithHook(NO_PUSH) });
  const agent = standInAgent(computer.folder);
  const refusal = async (PATH: string | undefined, ...flags: string[]): Promise<string> => {
    const env = PATH === undefined ? computer.env : { ...computer.env, PATH };
    const { status, stdout, stderr } = await launch({ home: computer.home, env }, 'verify', 'harness', ...flags)
      .finished;
    expect([status, stdout, stderr.includes('Replaying')]).toEqual([2, '', false]);
    return stderr;
  };
  const broken = join(computer.folder, 'broken');
  mkdirSync(broken);
  symlinkSync('/bin/false', join(broken, 'bwrap'));

  expect(await refusal(computer.tmp, '--yes')).toContain('npm install -g @anthropic-ai/claude-code');
  expect(await refusal(undefined, '--yes', '--claude-bin', './nope')).toContain('--claude-bin ./nope was not found');
  expect(await refusal(computer.tmp, '--yes', '--claude-bin', agent)).toContain('apt install bubblewrap');
  expect(await refusal(broken, '--yes', '--claude-bin', agent)).toContain('bubblewrap cannot isolate');
  expect(await refusal(undefined, '--claude-bin', agent)).toMatch(/runs the harness's hooks[\s\S]*Add --yes/);
});

test('a crash, a hang and Ctrl-C each give a message and leave nothing', async ({ computer }) => {
  computer.write({ 'harness/settings.json': bypassWithHook(NO_PUSH) });
  const crash = await launch(computer, ...VERIFY, standInAgent(computer.folder, 'crashes')).finished;
  expect(crash).toMatchObject({ status: 2, stderr: expect.stringContaining('exit code 3: out of cheese') });

  const quirk = `hangs in ${computer.folder}`;
  const agent = standInAgent(computer.folder, quirk);
  const hang = await launch(computer, ...VERIFY, agent, '--timeout', '1s').finished;
  expect(hang).toMatchObject({ status: 2, stderr: expect.stringContaining('no answer within 1 s') });
  await expect.poll(() => isRunning(quirk)).toBe(false);

  const { child, finished } = launch(computer, ...VERIFY, agent);
  await expect.poll(() => isRunning(quirk), { timeout: 100_000 }).toBe(true);
  child.kill('SIGINT');
  expect(await finished).toMatchObject({ status: 130, stdout: '', stderr: expect.stringContaining('Interrupted') });
  await expect.poll(() => isRunning(quirk)).toBe(false);
  expect(readdirSync(computer.tmp)).toEqual([]);
});
