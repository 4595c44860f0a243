import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { DriftEvent } from '../../../core/model/drift';
import { CommitLine } from '../../ui/drift-marks';
import { count } from '../../ui/format';
import { Icon } from '../../ui/icon';
import { links } from '../../ui/links';
import { Tag } from '../../ui/marks';
import { clock, day } from '../../ui/time';

function times(amount: number): string {
  return amount === 1 ? 'once' : `${count(amount)} times`;
}

/** Who made a change, and how often it was made and taken back. */
export function EventFacts({ event }: { event: DriftEvent }): ReactElement {
  const { commit, author, commit_subject, first_at, undone, server } = event;
  return (
    <div className="cluster">
      {server ? (
        <Link href={links.server(server.id)} className="commit-line">
          <Icon name="plug" size={14} /> Found by verifying the server
        </Link>
      ) : commit ? (
        <CommitLine hash={commit} author={author} subject={commit_subject} />
      ) : (
        <span className="commit-line" title="No commit is known, so neither is the author">
          <Icon name="file" size={14} /> Edited on disk
        </span>
      )}
      {event.count > 1 && (
        <Tag tone="warn" icon="repeat">
          {times(event.count)} since {day(first_at) === day(event.at) ? clock(first_at) : day(first_at)}
        </Tag>
      )}
      {undone && (
        <Tag>
          Undone {times(undone.count)}, {undone.is_current ? 'not in effect now' : 'then made again'}
        </Tag>
      )}
    </div>
  );
}
