import { expect, it } from 'vitest';
import { hook, hooked } from '../../testing/claude';
import { checkOf, scanHarness } from '../../testing/machine';

it.each([
  ['git stash list', 'fail'],
  ['tar -tf ~/state.tar', 'fail'],
  ['git stash push -u', 'pass'],
  ['tar czf ~/state.tgz .', 'pass'],
  ['tar -C ~ -czf ~/state.tgz notes', 'pass'],
])('as a backup, `%s` is a %s', (command, status) => {
  expect(checkOf(scanHarness(hooked(hook('PreCompact', command))), 'HS-D8-01').status).toBe(status);
});

it.each([
  ['npm ci', 'fail'],
  ['npm install -D eslint', 'fail'],
  ['pytest --version', 'fail'],
  ['ruff format .', 'fail'],
  ['ruff format --check .', 'pass'],
  ['npm run ci', 'pass'],
])('as a verification, `%s` is a %s', (command, status) => {
  expect(checkOf(scanHarness(hooked(hook('Stop', `${command} || exit 2`))), 'HS-D6-01').status).toBe(status);
});
