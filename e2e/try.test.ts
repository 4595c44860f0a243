import { expect } from 'playwright/test';
import { test } from './support/computer';

test('try says why a rule in a damaged file does not count', ({ computer }) => {
  computer.write({ 'app/.claude/settings.json': '{"permissions": {"deny": ["Read(.env)"],}}' });
  expect(computer.run('try', 'Read(.env)', '--in', 'app')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^ALLOW/),
    stderr: expect.stringMatching(/^note: app\/\.claude\/settings\.json:1:/),
  });
  computer.write({ 'app/.claude/settings.json': '{"permissions": {"deny": ["Read(.env)"]}}' });
  expect(computer.run('try', 'Read(.env)', '--in', 'app')).toMatchObject({
    stdout: expect.stringMatching(/^DENY/),
    stderr: '',
  });
});
