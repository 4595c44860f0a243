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

test('try says where trusting the project would change the decision', ({ computer }) => {
  computer.write({ 'app/.claude/settings.json': '{"permissions": {"allow": ["Bash(git push *)"]}}' });
  expect(computer.run('try', 'Bash(git push origin main)', '--in', 'app')).toMatchObject({
    stdout: expect.stringMatching(/^ASK/),
    stderr: 'note: this project is not trusted yet. Once it is, the decision will be ALLOW.\n',
  });
  expect(computer.run('try', 'Bash(make)', '--in', 'app').stderr).toBe('');
});
