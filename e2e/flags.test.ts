import { expect } from 'playwright/test';
import { test } from './support/computer';

test('an unambiguous prefix stands for its flag, as does one that the Python tool accepts', ({ computer }) => {
  computer.write({ 'h/settings.json': '{}', '--min': '' });
  const { status, stdout } = computer.run('scan', '--min', 'F', 'h', '--form=json', '--pol', '--min');
  expect([status, JSON.parse(stdout).grade]).toEqual([0, 'F']);
  expect(computer.run('scan', 'h', '--e').stdout).toContain('Why: ');
  expect(JSON.parse(computer.run('diff', 'h', 'h', '--f', 'json').stdout).weakened).toBe(false);
  expect(computer.run('--vers').stdout).toMatch(/^harness-scorecard \d+\.\d+\.\d+ \(rubric \d+\.\d+\.\d+\)\n$/);
});

for (const [args, cause] of [
  ['', 'Commands:'],
  ['scan h --s x', "error: ambiguous option '--s'"],
  ['scan h --minimum F', "error: unknown option '--minimum'"],
  ['scan h --min f', "argument 'f' is invalid"],
  ['diff h', "missing required argument 'current'"],
  ['diff h h --fail-on Weaker', "argument 'Weaker' is invalid"],
] as const)
  test(`"${args}" gives usage on stderr and exit 2`, ({ computer }) => {
    const { status, stdout, stderr } = computer.run(...args.split(' ').filter(Boolean));
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toContain(cause);
    expect(stderr).toContain('Usage: harness-scorecard');
  });
