import { describe, expect, it } from 'vitest';
import { testCases, withFix } from '../../testing/check-tester';
import { checkOf, scanHarness } from '../../testing/machine';
import type { Tree } from '../../testing/memory-files';

const SOUND = 'name: ship\ndescription: Ships a release.';
const skill = (header: string): Tree => ({ 'skills/ship/SKILL.md': `---\n${header}\n---\nShip it.\n` });
const claude = (header: string): Tree => ({ 'settings.json': '{}', ...skill(header) });
const codex = (header: string): Tree => ({ 'config.toml': 'sandbox_mode = "read-only"', ...skill(header) });

testCases({
  'HS-D9-03': {
    pass: claude(`${SOUND}\nallowed-tools: Read, Bash(git status), Bash(npm test *)\neffort: high`),
    partial: claude('description: Ships a release.\nargument-hint: [version] [channel]'),
    fail: claude(`${SOUND}\nallowed-tools: Read Bash(python3 *)`),
    not_applicable: { 'settings.json': '{}', 'commands/note.md': 'Take a note.' },
  },
  'CDX-D9-03': {
    pass: codex(SOUND),
    partial: codex(`${SOUND}\nmetadata:\n  version: 1.0`),
    fail: codex('description: Ships a release.'),
    not_applicable: { 'config.toml': 'sandbox_mode = "read-only"' },
  },
});

describe('HS-D9-03', () => {
  const ID = 'HS-D9-03';

  it.each([
    ['a bare Bash in a list', claude(`${SOUND}\nallowed-tools:\n  - Read\n  - Bash`), 'hands out a shell', 6],
    ['no description', claude('name: ship'), 'no `description`', 1],
    ['a value that Claude Code does not take', claude(`${SOUND}\neffort: huge`), '`effort` must be', 4],
    ['a misnamed file', { 'settings.json': '{}', 'skills/ship/skill.md': `---\n${SOUND}\n---\n` }, 'capitals', 1],
    [
      'a command that hands out a shell',
      { 'settings.json': '{}', 'commands/run.md': '---\nallowed-tools: Bash(*)\n---\n' },
      'hands out a shell',
      2,
    ],
  ])('fails on %s', (_, files, message, line) => {
    expect(checkOf(scanHarness(files), ID)).toMatchObject({
      status: 'fail',
      message: expect.stringContaining(message),
      locations: [{ line }],
    });
  });

  it.each([
    [`${SOUND}\nallowed-tools:\n- Bash\n- Bash(git status)\n- Read`, `${SOUND}\nallowed-tools: Bash(git status) Read`],
    [`allowed-tools: Bash\n${SOUND}`, SOUND],
    ['name: Ship It\ndescription: Use when: shipping', 'name: ship\ndescription: "Use when: shipping"'],
  ])('corrects %j', (before, after) => expect(withFix(claude(before), ID)).toEqual(claude(after)));
});
