import { expect } from 'playwright/test';
import { expectAccessible } from './support/dashboard-axe';
import { card, rowOf, test, visit } from './support/dashboard-test';
import { credits, dispatching, POLICY, waiver } from './support/policy-homes';

test('the dashboard follows a policy file, and shows its waivers and both grades', async ({ page, server }) => {
  server.write(dispatching('.claude'));
  await server.start();
  await visit(page, server);
  const row = rowOf(page, '~/.claude');
  await expect(row).toContainText('undecided');
  await expect(row).not.toContainText('without policy');
  const reason = 'reason = "<img src=x> No keys here"\nexpires = 2999-01-31';
  server.write({ [`.claude/${POLICY}`]: waiver('HS-D1-01', reason) + waiver('HS-D1-05', '') + credits('HS-D4-01') });
  await expect(row).toContainText(/\d+ without policy/);
  await expectAccessible(page);

  await row.getByRole('rowheader').getByRole('link').click();
  await expect(card(page, 'Grade')).toContainText('F without policy');
  await expect(page.getByText('HS-D1-01 is waived: <img src=x> No keys here (until 2999-01-31)')).toBeVisible();
  await expect(card(page, 'Waived').getByText('Waived, no reason given')).toBeVisible();
  await expect(card(page, 'Fix here')).not.toContainText('HS-D1-01');
  await expect(card(page, 'What gets through').getByRole('link', { name: 'Read your SSH key' })).toContainText('Open');
  await expectAccessible(page);

  await page.getByRole('link', { name: 'HS-D4-01', exact: true }).click();
  await expect(page.getByText('Credited, not proven')).toBeVisible();
});
