import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { LiveFleet } from '../../core/model/api';
import { code, listOf } from '../../core/model/words';
import { AddFolder } from './add-folder';
import { isGrading } from './fleet-facts';
import { harnessCount } from './format';
import { links } from './links';
import { Message } from './message';
import { EmptyState } from './states';

const MOST_PLACES_NAMED = 5;

/** What a page shows in place of itself while the fleet has no graded harness. */
export function NoHarnesses({ fleet: { status, roots, folders, hidden, errors } }: { fleet: LiveFleet }): ReactElement {
  if (isGrading(status))
    return (
      <EmptyState page icon="search" tone="info" title="Looking for harnesses">
        <p>Each one appears here as soon as it is graded.</p>
      </EmptyState>
    );
  if (errors.length > 0)
    return (
      <EmptyState page icon="broken" tone="bad" title="No harness could be graded">
        <Link href={links.fleet()} className="button">
          See why
        </Link>
      </EmptyState>
    );
  const places = [...new Set([...roots, ...folders])].map((path) => (path === '~' ? 'your home folder' : code(path)));
  return (
    <EmptyState
      page
      icon="folder"
      tone="info"
      title={hidden.length > 0 ? 'Every harness is hidden' : 'No harnesses found'}
    >
      <p>
        <Message
          text={`A harness is the \`.claude\` or \`.codex\` folder that decides what a coding agent may do. We looked in ${listOf(places, MOST_PLACES_NAMED)}. If your projects are elsewhere, add their folder.`}
        />
      </p>
      <AddFolder />
      {hidden.length > 0 ? (
        <Link href={links.folders()}>Manage {harnessCount(hidden.length)} that you hid</Link>
      ) : (
        <p className="small">
          <Message text="To look around first, run `harness-scorecard serve --demo`." />
        </p>
      )}
    </EmptyState>
  );
}
