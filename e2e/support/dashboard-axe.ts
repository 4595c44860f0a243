import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Page } from 'playwright/test';

async function seriousFindings(page: Page, rules?: string[]): Promise<string[]> {
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
  const { violations } = await (rules ? axe.withRules(rules) : axe).analyze();
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
}

/** The page passes axe in light and dark, and fits a narrow window. */
export async function expectAccessible(page: Page): Promise<void> {
  const size = page.viewportSize();
  // What lies under the pointer has other colours, and the last test may have left it anywhere.
  await page.mouse.move(0, 0);
  await expect(page.getByRole('status', { name: 'Loading' })).toHaveCount(0);
  expect(await seriousFindings(page)).toEqual([]);

  // A theme changes nothing but colours.
  await page.emulateMedia({ colorScheme: 'dark' });
  expect(await seriousFindings(page, ['color-contrast', 'link-in-text-block'])).toEqual([]);

  await page.setViewportSize({ width: 380, height: 800 });
  await expect
    .poll(() => page.evaluate(() => document.documentElement.scrollWidth - innerWidth))
    .toBeLessThanOrEqual(0);
  await page.emulateMedia({ colorScheme: 'light' });
  if (size) await page.setViewportSize(size);
}
