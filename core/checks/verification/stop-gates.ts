import { blocks } from '../../harness/hooks/deeds';
import { openOccasions } from '../../harness/hooks/occasions';
import type { Check } from '../check';
import { findingOfParts } from '../findings';
import { finishCheck } from '../kit';

export const stopGatesCheck: Check = {
  id: 'HS-D6-02',
  title: 'Stop and SubagentStop are gated',
  weight: 3,
  severity: 'medium',
  detectability: 'partial',
  failureMode: 'The agent or a subagent ends its turn halfway, and nothing sends it back.',
  remediation:
    'Add hooks on Stop and on SubagentStop that exit 2, with the reason on stderr, when the work is unfinished.',
  judgedBy: 'A live hook that can block on each of the two events.',
  fix: finishCheck('Stop', 'SubagentStop'),
  judge: (inspection) =>
    findingOfParts(
      ...['Stop', 'SubagentStop'].map((event) => ({
        support: inspection.hookThat(openOccasions(event, []), blocks),
        has: `A ${event} hook can block`,
        lacks: `No ${event} hook can block`,
      })),
    ),
};
