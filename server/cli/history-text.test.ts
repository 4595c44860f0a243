import picocolors from 'picocolors';
import { expect, it } from 'vitest';
import { denying, testHistory } from '../testing/history';
import { testHome } from '../testing/home';
import { consoleHistory } from './history-text';

it('rounds a score as a scan does, so that a B never reads as 0.90', async () => {
  const { scan, edit, events } = testHistory(testHome({ 'app/.claude/settings.json': denying('Read(.env)') }));
  await scan('app');
  await edit({ 'app/.claude/settings.json': denying() });
  const moved = events().map((event) => ({ ...event, new_grade: 'B' as const, new_score: 0.8991 }));
  expect(consoleHistory(moved, undefined, picocolors.createColors(false))).toContain('-> B 0.89');
});
