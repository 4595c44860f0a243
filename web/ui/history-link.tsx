import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { useDriftOverview } from '../api/drift';
import { count } from './format';
import { Icon } from './icon';
import { links } from './links';
import { Tag } from './marks';

export function HistoryLink({ harnessId }: { harnessId: string }): ReactElement {
  const unreviewed = useDriftOverview().data?.harnesses[harnessId]?.unreviewed_weaker ?? 0;
  return (
    <Link href={links.history(harnessId)} className="button">
      <Icon name="history" size={14} /> History
      {unreviewed > 0 && <Tag tone="bad">{count(unreviewed)} to review</Tag>}
    </Link>
  );
}
