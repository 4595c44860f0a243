import type { CodexHarness } from '../../harness/codex/load';
import { writesFile } from '../../harness/hooks/deeds';
import { openOccasions } from '../../harness/hooks/occasions';
import type { Check } from '../check';
import { findingOfParts } from '../findings';
import { CHECKPOINT } from '../kit';

const MOMENTS = ['SessionStart', 'PreCompact'].flatMap((event) => openOccasions(event, []));

export const checkpointCheck: Check<CodexHarness> = {
  id: 'CDX-D8-02',
  title: 'State is checkpointed',
  weight: 1,
  severity: 'low',
  detectability: 'partial',
  failureMode: 'Uncommitted work that a session overwrites, and context that compaction drops, cannot be brought back.',
  remediation:
    'Add a SessionStart hook that saves `git diff HEAD` to a file, or a PreCompact hook that copies the transcript.',
  judgedBy: 'A live SessionStart or PreCompact hook writes a file, or saves to git.',
  fix: CHECKPOINT,
  judge: (inspection) =>
    findingOfParts({
      support: inspection.hookThat(MOMENTS, writesFile),
      has: 'A hook saves state when a session starts or is compacted',
      lacks: 'No SessionStart or PreCompact hook saves any state',
    }),
};
