import { chmodSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'playwright/test';
import { test } from './support/computer';

const SHIP = {
  'skills/ship/SKILL.md': '---\nname: ship\ndescription: Ships a release.\neffort: high\n---\nRun the script.\n',
  'skills/ship/scripts/ship.sh': 'echo shipped\n',
};
const BAD = { 'skills/bad/SKILL.md': '---\nname: Bad\n---\n' };

test('validate tells every error, and list goes on past them', ({ computer }) => {
  computer.write({ ...SHIP, ...BAD, 'empty/notes.txt': '' });
  expect(computer.run('skills', 'validate', 'skills/ship')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/Claude Code extensions.*\s+effort \(line 4\)/),
  });
  const { status, stdout } = computer.run('skills', 'validate', 'skills/bad/SKILL.md');
  expect(status).toBe(1);
  expect(stdout).toMatch(/SKILL.md:1\s+It has no `description`[\s\S]*SKILL.md:2\s+`name` may hold only/);
  expect(['empty', 'absent'].map((path) => computer.run('skills', 'validate', path).status)).toEqual([1, 2]);

  const listing = computer.run('skills', 'list', 'skills', '--format', 'json');
  expect(listing.status).toBe(0);
  expect(JSON.parse(listing.stdout)).toMatchObject({ count: 2, invalid: 1 });
});

test('export copies whole skills, and overwrites only when asked', ({ computer }) => {
  const at = (path: string): string => join(computer.home, path);
  const exported = (...flags: string[]) => computer.run('skills', 'export', 'out', '--from', 'skills', ...flags);
  computer.write({ ...SHIP, 'skills/ship/.env': 'A=b', 'private/notes.txt': 'mine' });
  chmodSync(at('skills/ship/scripts/ship.sh'), 0o755);
  symlinkSync('../../private', at('skills/ship/outside'));
  symlinkSync('scripts/ship.sh', at('skills/ship/run'));

  expect(exported()).toMatchObject({ status: 0, stdout: expect.stringContaining('outside: it is a link that leaves') });
  expect(readdirSync(at('out'), { recursive: true }).sort()).toEqual(
    ['', '/SKILL.md', '/run', '/scripts', '/scripts/ship.sh'].map((path) => `ship${path}`),
  );
  expect(statSync(at('out/ship/scripts/ship.sh')).mode & 0o111).toBe(0o111);

  computer.write({ 'out/ship/SKILL.md': 'edited' });
  expect(exported().status).toBe(1);
  expect(readFileSync(at('out/ship/SKILL.md'), 'utf8')).toBe('edited');

  computer.write(BAD);
  expect(exported('--force')).toMatchObject({ status: 1, stdout: expect.stringContaining('1 of 2 skills exported') });
  expect(readFileSync(at('out/ship/SKILL.md'), 'utf8')).toBe(SHIP['skills/ship/SKILL.md']);
});

test('export never replaces or enters its source', ({ computer }) => {
  computer.write({ ...SHIP, 'skills/ship/.env': 'A=b' });
  expect(computer.run('skills', 'export', 'skills', '--force').status).toBe(1);
  expect(computer.run('skills', 'export', 'skills/ship/out').status).toBe(2);
  expect(readdirSync(join(computer.home, 'skills/ship')).sort()).toEqual(['.env', 'SKILL.md', 'scripts']);
});
