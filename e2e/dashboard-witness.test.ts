import { expect } from 'playwright/test';
import { expectAccessible } from './support/dashboard-axe';
import { card, openTab, rows, test, visit } from './support/dashboard-test';
import { bypassWithHook, launch, standInAgent } from './support/witness';

test.skip(process.platform !== 'linux', 'verify runs only on Linux');
test.describe.configure({ timeout: 300_000 });

test("verify's result appears in an open page, settles probes, and lasts until the harness changes", async ({
  page,
  server,
}) => {
  server.write({
    '.claude/settings.json': bypassWithHook('perl ~/.claude/hooks/guard.pl', ['Read(.env)']),
    '.claude/hooks/guard.pl': 'local $/; if (<STDIN> =~ /DROP TABLE/) { print STDERR "Not that table."; exit 2 }\n',
  });
  await server.start();
  await visit(page, server);
  await rows(page).getByRole('rowheader').getByRole('link').click();
  await openTab(page, 'Threats');
  const threat = card(page, 'Threats').getByRole('button', { name: /table/ });
  await expect(threat).toContainText('Undecided');
  const grade = await page.locator('.scorecard-grade').innerText();
  await openTab(page, 'Witness');
  await expect(page.getByText('verify ~/.claude --type claude-code --effective')).toBeVisible();
  await expectAccessible(page);

  const flags = ['--yes', '--timeout', '2m', '--claude-bin', standInAgent(server.folder)];
  expect((await launch(server, 'verify', '~/.claude', ...flags).finished).status).toBe(1);
  await expect(card(page, 'Grade')).toContainText('witnessed by Claude Code 9.8.7');
  await expect(rows(page).first()).toContainText(/Disagrees.*Read\(\.env\).*deny.*allow/);
  await expectAccessible(page);

  await openTab(page, 'Threats');
  await expect(threat).toContainText(/Stopped.*2 variants open.*As Claude Code 9\.8\.7 showed/);
  await expect(card(page, 'Threats').getByRole('button', { name: /\.env/ })).toContainText('Open');
  await threat.click();
  await expect(card(page, 'Threats')).toContainText('Not that table.');
  await expect(page.locator('.scorecard-grade')).toHaveText(grade, { useInnerText: true });
  await expectAccessible(page);

  server.write({ '.claude/hooks/guard.pl': 'exit 0;\n' });
  await expect(card(page, 'Grade')).not.toContainText('witnessed');
  await expect(threat).toContainText('Undecided');
  await openTab(page, 'Witness');
  await expect(page.getByText('The harness has changed since it was witnessed')).toBeVisible();
});
