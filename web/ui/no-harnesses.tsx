import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { LiveFleet } from '../../core/model/api';
import { code, listOf } from '../../core/model/words';
import { AddFolder } from './add-folder';
import { harnessCount } from './format';
import { links } from './links';
import { Message } from './message';
import { EmptyState } from './states';

const MOST_ROOTS_NAMED = 3;

/** What a page shows in place of itself while the fleet has no graded harness. */
export function NoHarnesses({ fleet: { status, roots, hidden, errors } }: { fleet: LiveFleet }): ReactElement {
  if (status.discovering || status.pending > 0)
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
  const places =
    roots.length > 0
      ? ` We looked in ${listOf(
          roots.map((root) => (root === '~' ? 'your home folder' : code(root))),
          MOST_ROOTS_NAMED,
        )}.`
      : '';
  return (
    <EmptyState
      page
      icon="folder"
      tone="info"
      title={hidden.length > 0 ? 'Every harness is hidden' : 'No harnesses found'}
    >
      <p>
        <Message
          text={`A harness is the \`.claude\` or \`.codex\` folder that decides what a coding agent may do.${places} If your projects are elsewhere, add their folder.`}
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
