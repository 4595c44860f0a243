import { writesFile } from '../../harness/hooks/deeds';
import { openOccasions } from '../../harness/hooks/occasions';
import type { Check } from '../check';
import { findingOfParts } from '../findings';
import { CHECKPOINT } from '../kit';

export const compactionCheck: Check = {
  id: 'HS-D8-01',
  title: 'State is saved before compaction',
  weight: 3,
  severity: 'medium',
  detectability: 'partial',
  failureMode: 'Compaction drops the constraints and decisions of a long session, and the agent goes on without them.',
  remediation: 'Add a PreCompact hook that copies the file named in `transcript_path` to a private folder.',
  judgedBy: 'A live PreCompact hook writes a file.',
  fix: CHECKPOINT,
  judge: (inspection) =>
    findingOfParts({
      support: inspection.hookThat(openOccasions('PreCompact', []), writesFile),
      has: 'A PreCompact hook saves a file',
      lacks: 'No PreCompact hook saves anything',
    }),
};
