import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Page } from 'playwright/test';
import { openHarness, test, visit } from './support/dashboard-test';

async function seriousFindings(page: Page, rules?: string[]): Promise<string[]> {
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
  const { violations } = await (rules ? axe.withRules(rules) : axe).analyze();
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
}

/** By title. `:harness` stands for the id of a harness with dead guards and failing gates. */
const PAGES = {
  Fleet: '/',
  Threats: '/threats',
  Harness: '/harnesses/:harness',
  'a threat of a harness': '/harnesses/:harness/threats/push-main',
  'a check of a harness': '/harnesses/:harness/checks/HS-D1-01',
  Configuration: '/harnesses/:harness/configuration',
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
    await expect(page.getByRole('status', { name: 'Loading' })).toHaveCount(0);
    expect(await seriousFindings(page)).toEqual([]);

    // A theme changes nothing but colours.
    await page.emulateMedia({ colorScheme: 'dark' });
    expect(await seriousFindings(page, ['color-contrast', 'link-in-text-block'])).toEqual([]);

    await page.setViewportSize({ width: 380, height: 800 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth - window.innerWidth)).toBeLessThanOrEqual(0);
  });
