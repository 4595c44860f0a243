import { expect, it } from 'vitest';
import { explainAll } from './explain';
import { AGENT_NAMES, AGENTS, type Agent } from './model/machine';
import type { Explanation } from './model/report';
import { DIMENSIONS } from './model/rubric';

function row({ id, title, weight, severity, gate_cap, judged_by }: Explanation): string {
  return `| ${id} | ${title} | ${weight} ${severity}${gate_cap ? `, gate ${gate_cap}` : ''} | ${judged_by.replaceAll('|', '\\|')} |`;
}

it('docs/checks.md lists the checks as they are', async () => {
  const tables = AGENTS.map((agent) =>
    [
      `## ${AGENT_NAMES[agent]}`,
      '',
      '| Id | Check | Weight | Judged by |',
      '|---|---|---|---|',
      ...explainAll(agent).map(row),
    ].join('\n'),
  );
  const lead = [
    '# Checks',
    '<!-- Made from the check objects by `npx vitest run core/explain.test.ts --update`. -->',
    "[The rubric](rubric.md) says how these become a grade. `harness-scorecard explain ID` adds each one's failure mode and fix.",
  ];
  await expect(`${[...lead, ...tables].join('\n\n')}\n`).toMatchFileSnapshot('../docs/checks.md');
});

it('keeps the weights and severities of rubric 1.0', () => {
  const standings = (agent: Agent): string =>
    DIMENSIONS.map(({ id }) =>
      explainAll(agent)
        .filter(
          (check) =>
            check.dimension.id === id &&
            !/D5-0[45]|D2-04|D9-03|HS-(D1-07|D3-0[45]|D4-06|D7-04)|CDX-(D1-04|D3-0[34]|D4-05)/.test(check.id),
        )
        .map(({ weight, severity }) => `${weight}${severity[0]}`)
        .join(' '),
    ).join(', ');
  expect(standings('claude-code')).toBe(
    '5c 3h 3h 2m 2m 1l, 4h 3m 2l, 5h 4h 3m, 5c 4h 4h 3m 3m, 5c 4h 3m, 4h 3m, 4h 2l 3m, 3m 2l, 3m 2l, 3m 2l',
  );
  expect(standings('codex')).toBe(
    '3c 2h 2h, 2h 1m 1m, 2h 2h, 3c 2h 2h 2m, 3c 1m 1m, 2m 1l, 2m 1h, 1m 1l, 1l 1m, 1m 1l',
  );
});
