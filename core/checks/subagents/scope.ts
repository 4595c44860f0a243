import type { ClaudeHarness } from '../../harness/claude/load';
import { blocks, records, runsVerifier } from '../../harness/hooks/deeds';
import { openOccasions } from '../../harness/hooks/occasions';
import { code, listOf } from '../../model/words';
import type { Check } from '../check';
import { bestOf, findingOfParts, supportIf } from '../findings';
import { finishCheck, secretsGuard } from '../kit';

export const LAUNCH_GUARD = secretsGuard('Refuse to hand a credential to a subagent', 'Agent');

export const subagentScopeCheck: Check<ClaudeHarness> = {
  id: 'HS-D7-03',
  title: 'Subagent scope is governed',
  weight: 3,
  severity: 'medium',
  detectability: 'partial',
  failureMode:
    'A subagent sent to read a file inherits every tool, strays from its task, and nobody looks at what it did.',
  remediation:
    'Give each subagent a `tools` list, or vet launches in a PreToolUse hook on `Agent`. Review results in a SubagentStop hook.',
  judgedBy:
    'A live PreToolUse hook on Agent, or there are subagents and each limits its tools; and a SubagentStop hook that can block, verifies or records the result.',
  fixesFor: () => [finishCheck('SubagentStop'), LAUNCH_GUARD],
  judge(inspection) {
    const { subagents } = inspection.harness;
    const unlimited = subagents.filter(({ tools, disallowedTools }) => !tools && disallowedTools.length === 0);
    const limits = supportIf(
      subagents.length > 0 && unlimited.length === 0,
      (unlimited[0] ?? subagents[0])?.at,
      'each limits its tools',
    );
    const launches = inspection.hookThat(openOccasions('PreToolUse', ['Agent']), ({ hook, opacity }) =>
      opacity ? undefined : hook.at,
    );
    const review = inspection.hookThat(
      openOccasions('SubagentStop', []),
      (answer) => blocks(answer) ?? runsVerifier(answer) ?? records(() => false)(answer),
    );
    const inheriting =
      unlimited.length > 0
        ? `, and ${listOf(
            unlimited.map(({ name }) => code(name)),
            3,
          )} ${unlimited.length === 1 ? 'inherits' : 'inherit'} every tool`
        : '';
    return findingOfParts(
      {
        support: bestOf(limits, launches),
        has: 'Subagents start under control',
        lacks: `No hook sees a subagent's launch${inheriting}`,
      },
      {
        support: review,
        has: 'A SubagentStop hook reviews their results',
        lacks: 'No SubagentStop hook reviews their results',
      },
    );
  },
};
