import type { CodexHarness } from '../../harness/codex/load';
import { blocks } from '../../harness/hooks/deeds';
import { openOccasions, UNKNOWN_MCP_TOOL } from '../../harness/hooks/occasions';
import { listOf } from '../../model/words';
import type { Check } from '../check';
import { secretsGuard } from '../kit';

const SURFACES = [
  ['Bash', 'shell commands'],
  ['apply_patch', 'patches'],
  [UNKNOWN_MCP_TOOL, 'MCP calls'],
] as const;

export const interceptionCheck: Check<CodexHarness> = {
  id: 'CDX-D3-01',
  title: 'Tool calls are intercepted',
  weight: 2,
  severity: 'high',
  detectability: 'partial',
  failureMode:
    'Rules see only the first words of plain shell commands. Patches, MCP calls and any script with a redirect pass them by.',
  remediation:
    'Add a PreToolUse hook with the matcher "Bash|apply_patch|mcp__.*" that refuses by exit 2 with a reason on stderr, and trust it with `/hooks`.',
  judgedBy:
    'A live PreToolUse hook that can block sees shell commands, patches and MCP calls. Some of the three is PARTIAL.',
  fix: secretsGuard('Refuse to put a credential in a command, a patch or an MCP call', 'Bash|apply_patch|mcp__.*'),
  judge(inspection) {
    const surfaces = SURFACES.map(([tool, name]) => ({
      name,
      ...inspection.hookThat(openOccasions('PreToolUse', [tool]), blocks),
    }));
    const seen = surfaces.filter(({ level }) => level === 'yes');
    const unseen = surfaces.filter(({ level }) => level !== 'yes');
    const sentences = [
      ...(seen.length > 0 ? [`A hook that can block sees ${listOf(seen.map(({ name }) => name))}`] : []),
      ...(unseen.length > 0
        ? [`No hook can block ${listOf(unseen.map(({ name }) => name)).replace(' and ', ' or ')}`]
        : []),
      ...new Set(unseen.flatMap(({ remark }) => remark ?? [])),
    ];
    return {
      status: unseen.length === 0 ? 'pass' : seen.length > 0 ? 'partial' : 'fail',
      message: `${sentences.join('. ')}.`,
      locations: surfaces.flatMap(({ at }) => at ?? []),
    };
  },
};
