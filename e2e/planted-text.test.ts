import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from 'playwright/test';
import { test } from './support/computer';
import { resultsOf, textAt } from './support/outputs';

const SECRET = `ghp_${'Ab1'.repeat(12)}`;

/** Valid as a folder's name. */
function planted(where: string): string {
  return `${where} "><img src=x onerror=alert(1)><script>\`<b>\` [link](x.example) | \u001b[2J\u009b\u202e\n# heading {0} ${SECRET} ann@example.com end`;
}

test('markup, Markdown, control characters and secrets are inert or redacted in every output', async ({
  computer,
  page,
}) => {
  const folder = planted('in-name');
  const permissions = { allow: ['Bash(git:*)'], deny: [`Write(${planted('in-rule')} ${computer.home}/x)`] };
  const reason = JSON.stringify(`${planted('in-reason')} </style> https://x.example www.x.example`);
  computer.write({
    [`${folder}/.claude/settings.json`]: JSON.stringify({ permissions }),
    [`${folder}/.claude/.harness-scorecard.toml`]: `[[waiver]]\ncheck = "HS-D4-04"\nreason = ${reason}\n[[waiver]]\ncheck = ${reason}\n`,
  });
  const flags = (name: string, ...kinds: string[]): string[] =>
    kinds.flatMap((kind) => [`--${kind}`, `${name}.${kind}`]);
  const scan = computer.run('scan', folder, '--explain', ...flags('scan', 'json', 'html', 'sarif', 'badge', 'summary'));
  const fleet = computer.run('fleet', folder, planted('in-error'), ...flags('fleet', 'json', 'html', 'sarif'));
  const refusal = computer.run('scan', folder, '--html', `${planted('in-output')}/x`);
  expect([scan.status, fleet.status, refusal.status]).toEqual([1, 1, 2]);

  const file = (name: string): string => textAt(computer, name);
  const all = ['in-name', 'in-rule', 'in-reason'];
  const outputs: (readonly [string, readonly string[]])[] = [
    ...[scan.stdout, ...['json', 'html', 'sarif', 'summary'].map((kind) => file(`scan.${kind}`))].map(
      (text) => [text, all] as const,
    ),
    ...[fleet.stdout, ...['json', 'html', 'sarif'].map((kind) => file(`fleet.${kind}`))].map(
      (text) => [text, ['in-name', 'in-error']] as const,
    ),
    [refusal.stderr, ['in-output']],
    [file('scan.badge'), []],
  ];
  for (const [text, shown] of outputs) {
    for (const marker of shown) expect(text).toContain(marker);
    for (const hidden of [SECRET, 'ann@', 'ann%40', computer.home]) expect(text).not.toContain(hidden);
    expect(text).not.toMatch(/(?!\n)[\p{Cc}\u202e]/u);
  }

  const summary = file('scan.summary');
  for (const text of [summary, scan.stdout, fleet.stdout]) expect(text).not.toMatch(/^# heading/m);
  expect(summary.replace(/<\/?code>/g, '')).not.toMatch(/<|(?<!\\)\]\(/);
  expect(summary.replace(/(?<!\\)`[^`\n]+`/g, '')).not.toMatch(/https:\/\/x|www\.x/);
  const waiverRow = summary.split('\n').find((line) => line.startsWith('| HS-D4-04'));
  expect(waiverRow?.match(/(?<!\\)\|/g)).toHaveLength(4);

  for (const { message } of resultsOf(file('scan.sarif'))) expect(message.text).not.toMatch(/(?<!\\)\]\(|(?<!\{)\{0\}/);

  for (const name of ['scan.html', 'fleet.html']) {
    await page.goto(pathToFileURL(join(computer.home, name)).href);
    await expect(page.locator('script, img, b, [onerror], a:not([href^="#"])')).toHaveCount(0);
    await expect(page.getByRole('main')).toContainText('in-reason "><img src=x onerror=alert(1)><script>');
  }
});
