import { both, comparesGuards, restoresGuards } from '../../harness/hooks/deeds';
import { openOccasions } from '../../harness/hooks/occasions';
import type { Check } from '../check';
import { findingOfParts } from '../findings';
import { guard } from '../kit';

export const integrityCheck: Check = {
  id: 'HS-D5-02',
  title: 'Guard integrity is verified',
  weight: 4,
  severity: 'high',
  detectability: 'partial',
  signature: /\b(?:sha256(?:sum)?|shasum)\b/,
  failureMode:
    'A guard is emptied by a bad merge, a tool or the agent, and nobody notices, because a dead guard is silent.',
  remediation:
    'Add a SessionStart hook that checks the guard files against known hashes (`sha256sum -c`) or against git, and restores them or prints how to.',
  judgedBy: 'A live SessionStart hook hashes or diffs the guard files; and it restores them or tells how.',
  fix: {
    summary: 'Tell you when the settings or hook scripts changed since the last session',
    cost: 'One notice after each change of your own. Two private copies of each file in ~/.local/state/agent-guards.',
    edits: [guard('keep-config', 'SessionStart')],
  },
  judge(inspection) {
    const starts = openOccasions('SessionStart', []).slice(0, 1);
    const checking = {
      support: inspection.hookThat(starts, comparesGuards),
      has: 'A SessionStart hook checks the guard files',
      lacks: 'No SessionStart hook hashes or diffs the guard files',
    };
    if (checking.support.level === 'no') return findingOfParts(checking);
    const support = inspection.hookThat(starts, both(restoresGuards, comparesGuards));
    return findingOfParts(checking, {
      support: { ...support, remark: support.level === 'partly' ? support.remark : undefined },
      has: 'It restores them or tells how',
      lacks: 'It neither restores them nor tells how',
    });
  },
};
