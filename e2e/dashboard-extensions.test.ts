import { expect } from 'playwright/test';
import { expectAccessible } from './support/dashboard-axe';
import { card, goTo, openHarness, openTab, startRecording, test, visit } from './support/dashboard-test';

const TUNER = 'app/.claude/agents/tuner.md';
const definition = (name: string, description: string, more = ''): string =>
  `---\nname: ${name}\ndescription: ${description}\n${more}\n---\nDo it.\n`;
const tuner = (tools: string): string => definition('tuner', 'Finds slow queries and adds indexes.', `tools: ${tools}`);

test('a harness shows its subagents and skills, and routes a prompt', async ({ page, server }) => {
  server.write({
    'app/.claude/settings.json': {},
    [TUNER]: tuner('Read, Grpe'),
    'app/.claude/agents/twin.md': definition('twin', 'Finds slow queries <b>fast</b>.'),
    'app/.claude/agents/lost.md': 'No header.',
    '.claude/skills/ship/SKILL.md': definition('ship', 'Ships a release.', 'allowed-tools: Bash'),
  });
  await server.start();
  await visit(page, server);
  await openHarness(page, 'app');
  await openTab(page, 'Subagents and skills');

  const subagents = card(page, 'Subagents');
  for (const text of ['2 of 3 loaded', 'Did you mean Grep?', 'Inherits every tool', '<b>fast</b>'])
    await expect(subagents).toContainText(text);
  for (const text of ['From the user harness', 'hands out a shell', 'tokens in each conversation'])
    await expect(card(page, 'Skills')).toContainText(text);
  await expect(card(page, 'Overlaps')).toContainText(/tuner and twin.*Collide/);
  await subagents.getByRole('button', { name: /Grpe/ }).click();
  await expect(subagents.getByRole('figure')).toContainText('tools: Read, Grpe');

  const routing = card(page, 'Try routing');
  for (const [prompt, verdict] of [
    ['book a flight', /No winner/],
    ['index my slow table', /tuner wins by a margin of 0\.41\. Words that decided: index\./],
  ] as const) {
    await routing.getByLabel('Prompt').fill(prompt);
    await routing.getByRole('button', { name: 'Route' }).click();
    await expect(routing).toContainText(verdict);
  }
  await expect(routing).toContainText('word-match proxy');
  await expectAccessible(page);
});

test('a new skill, and a subagent that gains tools, show live and as drift', async ({ page, server }) => {
  server.write({ 'app/.claude/settings.json': {}, [TUNER]: tuner('Read') });
  await startRecording(page, server, 1);
  await openHarness(page, 'app');
  await openTab(page, 'Subagents and skills');
  await expect(card(page, 'Subagents')).toContainText('Read');

  server.write({ [TUNER]: tuner('Read, Bash'), 'app/.claude/skills/ship/SKILL.md': definition('ship', 'Ships it.') });
  await expect(card(page, 'Subagents')).toContainText('Bash');
  await expect(card(page, 'Skills')).toContainText('Ships it.');

  await goTo(page, 'Drift');
  for (const change of ['subagent tuner gains Bash', 'new skill ship'])
    await expect(page.getByRole('main')).toContainText(change, { ignoreCase: true });
});
