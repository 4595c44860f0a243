import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'playwright/test';
import { expectAccessible } from './support/dashboard-axe';
import { rowOf, rows, test, visit } from './support/dashboard-test';

const denying = (...deny: string[]): object => ({ permissions: { deny } });

test('after a restart the page shows what changed while the server was off', async ({ page, server }) => {
  server.write(
    Object.fromEntries(['kept', 'edited', 'gone'].map((name) => [`${name}/.claude/settings.json`, denying()])),
  );
  await server.start();
  await visit(page, server);
  await expect(rows(page)).toHaveCount(3);
  await server.stop();

  server.write({ 'edited/.claude/settings.json': denying('bash(a:*)', 'bash(b:*)') });
  rmSync(join(server.home, 'gone'), { recursive: true });
  await server.restart();
  await visit(page, server);
  await expect(rows(page)).toHaveCount(2);
  await expect(rowOf(page, 'edited').getByLabel('2 dead guards')).toBeVisible();
});

test('without the token the page is styled, and says what to do', async ({ page, server }) => {
  await server.start();
  expect((await page.goto(`${server.origin}/threats?token=old`))?.status()).toBe(401);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Open the address printed in your terminal');
  await expect(page.getByRole('main')).toHaveCSS('border-radius', '10px');
  await expectAccessible(page);
});
