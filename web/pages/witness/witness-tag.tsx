import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { witnessName } from '../../../core/model/witness';
import { plural } from '../../../core/model/words';
import { useWitness } from '../../api/drift';
import { links } from '../../ui/links';
import { Tag } from '../../ui/marks';
import type { Subject } from '../harness/subject';

export function WitnessTag({ subject: { harness } }: { subject: Subject }): ReactNode {
  const { data, error } = useWitness(harness.id);
  if (error || !data?.testimony || data.state === 'stale') return null;
  const { testimony, state } = data;
  const { disagreed } = testimony.summary;
  return (
    <Link href={links.harnessTab(harness.id, 'witness')} className="quiet-link cluster">
      <Tag tone={disagreed > 0 || state === 'partial' ? 'plain' : 'good'} icon="eye">
        witnessed by {witnessName(testimony)}
      </Tag>
      {state === 'partial' && <Tag>its own files only</Tag>}
      {disagreed > 0 && <Tag tone="bad">{plural(disagreed, 'disagreement')}</Tag>}
    </Link>
  );
}
