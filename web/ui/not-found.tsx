import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { links } from './links';
import { EmptyState } from './states';
import { useTitle } from './use-title';

export function NotFound({ what, hint }: { what: string; hint?: string }): ReactElement {
  useTitle('Not found');
  return (
    <EmptyState page icon="search" title={`No such ${what}`}>
      {hint && <p>{hint}</p>}
      <Link href={links.fleet()} className="button">
        Go to the fleet
      </Link>
    </EmptyState>
  );
}
