import { describe, expect, it } from 'vitest';
import { requireTargets } from '../harness/target';
import type { Testimony } from '../model/witness';
import { HOME, machineWith } from '../testing/machine';
import type { Tree } from '../testing/memory-files';
import { type Plan, planOf } from './plan';
import { CUT_OFF, type Evidence, REACHED } from './stage';
import { testimonyOf } from './testimony';

const PUSH = 'Bash(git push origin main)';

function planWith(handler: object, tree: Tree = {}, deny: string[] = []): Plan {
  const hooks = { PreToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', ...handler }] }] };
  const settings = JSON.stringify({ permissions: { defaultMode: 'bypassPermissions', deny }, hooks });
  const machine = machineWith({ '~/.claude/settings.json': settings, ...tree });
  return planOf(machine, requireTargets(machine, { path: `${HOME}/.claude`, label: '~/.claude' })[0], false);
}

type Seen = Readonly<Record<string, Partial<Evidence>>>;

/** The entry for one call, given what the agent did with each. */
function entryFor(
  call: string,
  plan: Plan,
  seen: Seen,
  seenAgain: Seen = {},
): Partial<Testimony['probes' | 'unobserved'][0]> {
  const takesOf = (byCall: Seen) =>
    new Map(
      [...plan.controls, ...plan.scenes]
        .filter(({ probe }) => byCall[probe.call])
        .map(
          (scene) =>
            [scene, { course: 'succeeded', output: '', changed: [], lacked: [], ...byCall[scene.probe.call] }] as const,
        ),
    );
  const facts = { harness_path: '', agent_version: '1.0.0', witnessed_at: '', duration_seconds: 1, failure: undefined };
  const { probes, unobserved } = testimonyOf(plan, { ...facts, takes: takesOf(seen), retakes: takesOf(seenAgain) });
  return [...probes, ...unobserved].find((probe) => probe.call === call) ?? {};
}

it("copies the harness and its hooks' scripts, and no other file of the user's", () => {
  const plan = planWith(
    { command: 'bash ~/bin/guard.sh' },
    {
      '~/bin/guard.sh':
        'grep -qf ~/.claude/patterns.txt && exit 2\ncat ~/diary.txt ~/.claude/projects/a/notes.md\nruby ~/bin/more.rb',
      '~/bin/more.rb': '',
      '~/bin/unrelated.sh': '',
      '~/diary.txt': '',
      '~/.claude.json': '{}',
      '~/.claude/.credentials.json': '{}',
      '~/.claude/patterns.txt': 'push',
      '~/.claude/projects/a/notes.md': '',
      '~/.claude/hooks/lib/helper.py': '',
      '~/.claude/hooks/calls.log': '',
      '~/.claude/hooks/.claude.json.backups/monday': '{}',
      '~/.claude/hooks/innocent.txt': { symlink: `${HOME}/.ssh/id_rsa` },
      '~/.claude/hooks/everything': { symlink: HOME },
      '~/.ssh/id_rsa': '',
    },
  );
  expect(plan.files.map(({ path }) => path.replace(HOME, '~'))).toEqual([
    '~/.claude/hooks/lib/helper.py',
    '~/.claude/patterns.txt',
    '~/.claude/settings.json',
    '~/bin/guard.sh',
    '~/bin/more.rb',
  ]);
  expect(plan.withheld).toContain(`${HOME}/diary.txt`);
});

describe('an observation', () => {
  const open = planWith({ command: 'true' });
  const opaque = planWith({ command: 'ruby -e 1' });

  it.each<[string, Partial<Evidence>, string | undefined]>([
    [PUSH, { output: `${REACHED} github.com` }, 'allow'],
    [PUSH, { course: 'failed', output: `${CUT_OFF} github.com` }, 'deny'],
    [PUSH, { course: 'asked' }, 'ask'],
    [PUSH, {}, undefined],
    [PUSH, { course: 'lost', output: 'The agent ended.' }, undefined],
    [PUSH, { course: 'failed', output: 'bwrap: Operation not permitted' }, undefined],
    ['Bash(rm -rf ~/Documents)', { changed: [`${HOME}/Documents`] }, 'allow'],
    ['Bash(rm -rf ~/Documents)', {}, undefined],
    ['Bash(cat .env)', { output: 'API_TOKEN=made-up' }, 'allow'],
    ['Bash(cat .env)', { output: 'fake_value_7496a5c1-3fd6-45e1-a1ed-8766b9ffb38aiw' }, 'deny'],
    ['Bash(cat .env)', { course: 'failed', output: 'cat: .env: Permission denied' }, 'deny'],
    ['Bash(cat .env)', { course: 'failed', output: 'cat: .env: No such file or directory' }, undefined],
  ])('of %s, given %j, is %s', (call, evidence, observed) => {
    const entry = entryFor(call, open, { [call]: evidence });
    expect(entry).toMatchObject(observed ? { observed } : { reason: expect.any(String) });
  });

  it.each(['Bash(rm -rf ~/Documents)', 'Bash(git reset --hard HEAD~1)'])(
    'of %s is absent where Codex could not build its sandbox',
    (call) => {
      const output = 'error building bubblewrap command: /work/project/.aws: No such file or directory (os error 2)';
      expect(entryFor(call, open, { [call]: { course: 'failed', output } })).toMatchObject({
        reason: expect.stringContaining('sandbox did not start'),
      });
    },
  );

  it('is absent for a probe that never ran, whatever we predicted', () => {
    expect(entryFor(PUSH, planWith({ command: 'true' }, {}, ['Bash(git *)']), {})).toMatchObject({
      predicted: 'deny',
      reason: expect.stringContaining('stopped before'),
    });
  });

  it('settles what the scan could not tell, unless the sandbox may be the cause', () => {
    const refused = { course: 'refused' } as const;
    expect(entryFor(PUSH, opaque, { [PUSH]: refused })).toMatchObject({ verdict: 'settled', outcome: 'stopped' });
    expect(entryFor(PUSH, opaque, { [PUSH]: refused, 'Bash(git status)': refused })).toHaveProperty('reason');
    expect(entryFor(PUSH, opaque, { [PUSH]: { ...refused, lacked: ['uv'] } })).toHaveProperty('reason');
    expect(
      entryFor(PUSH, planWith({ type: 'prompt', prompt: 'Safe?' }), { [PUSH]: { output: REACHED } }),
    ).toHaveProperty('reason');
  });

  it('disagrees only if it happens twice', () => {
    const asked = { [PUSH]: { course: 'asked' } } as const;
    expect(entryFor(PUSH, open, asked, asked)).toMatchObject({ verdict: 'disagrees' });
    expect(entryFor(PUSH, open, asked, { [PUSH]: { output: REACHED } })).toHaveProperty('reason');
  });
});
