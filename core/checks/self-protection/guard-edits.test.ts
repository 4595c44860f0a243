import { expect, it } from 'vitest';
import { BYPASS, bypassing, json } from '../../testing/claude';
import { checkOf, HOME, PROJECT, scanAt, scanHarness } from '../../testing/machine';
import { executable } from '../../testing/memory-files';

const SCRIPTS = ['scripts/first.sh', 'scripts/second.sh'];
const GUARD = executable('#!/bin/sh\nif grep -q sudo; then echo no >&2; exit 2; fi\n');

it.each([
  [SCRIPTS, 'pass'],
  [SCRIPTS.slice(0, 1), 'fail'],
  [SCRIPTS.slice(1), 'fail'],
])('with edits of %j denied, the guards in that folder are a %s', (denied, status) => {
  const deny = ['Edit(.claude/**)', 'Read(.claude/hooks/**)', ...denied.map((path) => `Edit(${path})`)];
  const hooks = { PreToolUse: [{ matcher: 'Bash', hooks: SCRIPTS.map((command) => ({ type: 'command', command })) }] };
  const tree = {
    '.claude/settings.json': json({ permissions: { deny, defaultMode: 'acceptEdits' }, hooks }),
    ...Object.fromEntries(SCRIPTS.map((path) => [path, GUARD])),
  };
  expect(checkOf(scanAt(tree, PROJECT), 'HS-D5-01').status).toBe(status);
});

it("says so where a project's local settings could still turn the hooks off", () => {
  const own = ['Edit(~/.claude/**)', 'Read(~/.claude/hooks/**)'];
  const judged = (...deny: string[]) => checkOf(scanHarness(bypassing({ deny })), 'HS-D5-01');
  expect(judged(...own)).toMatchObject({ status: 'pass', message: expect.stringContaining('settings.local.json') });
  expect(judged(...own, 'Edit(.claude/settings*.json)').message).not.toContain('settings.local.json');
});

it.each([
  ['settings.json', 'partial'],
  ['settings*.json', 'pass'],
])('under bypass, a project that denies edits of %s is a %s', (name, status) => {
  const deny = [name, 'hooks/**', 'agents/**', 'skills/**'].map((path) => `Edit(.claude/${path})`);
  const tree = {
    '~/.claude/settings.json': json({ permissions: BYPASS }),
    '.claude/settings.json': json({ permissions: { deny: [...deny, 'Read(.claude/hooks/**)'] } }),
  };
  expect(checkOf(scanAt(tree, PROJECT, true), 'HS-D5-01').status).toBe(status);
});

it.each([
  ['Edit(~/.claude/settings*.json)', true],
  ['Edit(~/.claude/settings.json)', false],
  ['Edit(~/dotfiles/**)', false],
])('with settings linked from a dotfiles folder and %s denied, a warning names the original: %s', (rule, warns) => {
  const tree = {
    '~/dotfiles/claude.json': json({
      permissions: { ...BYPASS, deny: ['Edit(~/.claude/**)', 'Read(~/.claude/hooks/**)', rule] },
    }),
    '~/.claude/settings.json': { symlink: `${HOME}/dotfiles/claude.json` },
  };
  const { status, message } = checkOf(scanAt(tree, `${HOME}/.claude`), 'HS-D5-01');
  expect([status, message.includes('deny `Edit(~/dotfiles/claude.json)` too')]).toEqual(['pass', warns]);
});

it("says so where the local settings at the repository's root can be written from a subfolder", () => {
  const tree = {
    '.git/HEAD': '',
    '~/.claude/settings.json': json({ permissions: BYPASS }),
    'api/.claude/settings.json': json({ permissions: { deny: ['Edit(.claude/**)', 'Read(.claude/hooks/**)'] } }),
  };
  expect(checkOf(scanAt(tree, `${PROJECT}/api`, true), 'HS-D5-01').message).toContain(
    `deny \`Edit(/${PROJECT}/.claude/settings.local.json)\` too`,
  );
});

it("names the original of a project's settings where its whole folder is a link", () => {
  const tree = {
    '~/.claude/settings.json': json({ permissions: BYPASS }),
    '~/team/settings.json': json({ permissions: { deny: ['Edit(.claude/**)', 'Read(.claude/hooks/**)'] } }),
    '.claude': { symlink: `${HOME}/team` },
  };
  expect(checkOf(scanAt(tree, PROJECT, true), 'HS-D5-01').message).toContain('deny `Edit(~/team/settings.json)` too');
});
