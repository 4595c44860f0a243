import { expect } from 'playwright/test';
import { expectAccessible } from './support/dashboard-axe';
import { openHarness, test, visit } from './support/dashboard-test';

/** By title. `:harness` stands for the id of a harness with dead guards and failing gates. */
const PAGES = {
  Fleet: '/',
  Threats: '/threats',
  Harness: '/harnesses/:harness',
  'a threat of a harness': '/harnesses/:harness/threats/push-main',
  'a check of a harness': '/harnesses/:harness/checks/HS-D1-01',
  Configuration: '/harnesses/:harness/configuration',
  'Drift without changes': '/drift',
  Dimension: '/dimensions/D4',
  Rubric: '/explain',
  'a check explained': '/explain/HS-D4-01',
  Try: '/try?harness=:harness&call=Bash(git+push)',
  Folders: '/folders',
};

let harnessId: string | undefined;

for (const [title, path] of Object.entries(PAGES))
  test(`${title} passes axe in light and dark, and fits a narrow window`, async ({ page, shared }) => {
    if (harnessId === undefined) {
      await visit(page, shared);
      await openHarness(page, 'reckless');
      harnessId = page.url().split('/').at(-1);
    }
    await visit(page, shared, path.replace(':harness', harnessId ?? ''));
    await expect(page.getByRole('heading', { level: 1 })).not.toContainText('No such');
    await expectAccessible(page);
  });
