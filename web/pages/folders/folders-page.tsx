import type { ReactElement } from 'react';
import type { LiveFleet } from '../../../core/model/api';
import { AGENT_NAMES } from '../../../core/model/machine';
import { useRemoveFolder, useUnhide } from '../../api/mutations';
import { AddFolder } from '../../ui/add-folder';
import { Card } from '../../ui/card';
import { Icon } from '../../ui/icon';
import { Tag } from '../../ui/marks';
import { PageHeading } from '../../ui/page-heading';
import { Failure, Notes } from '../../ui/states';
import { useTitle } from '../../ui/use-title';

function SearchedFolders({ fleet: { roots, folders, status } }: { fleet: LiveFleet }): ReactElement {
  const remove = useRemoveFolder();
  return (
    <Card
      title="Where we look"
      aside={status.watching === 'polling' ? 'Files are polled for changes' : 'Changes show as they happen'}
    >
      <div className="card-body stack tight">
        <AddFolder />
        <Failure error={remove.error} />
      </div>
      <ul>
        {[...new Set([...roots, ...folders])].map((path) => (
          <li key={path} className="list-row">
            <Icon name="folder" />
            <code className="grow">{path}</code>
            {folders.includes(path) ? (
              <button
                type="button"
                className="button compact"
                aria-label={`Remove ${path}`}
                onClick={() => remove.mutate(path)}
              >
                Remove
              </button>
            ) : (
              <Tag>{path === '~' ? 'Your home folder' : 'Given with --root'}</Tag>
            )}
          </li>
        ))}
      </ul>
    </Card>
  );
}

function HiddenHarnesses({ hidden }: Pick<LiveFleet, 'hidden'>): ReactElement {
  const unhide = useUnhide();
  return (
    <Card title="Hidden harnesses">
      <div className="card-body stack tight">
        <p className="muted">
          {hidden.length === 0
            ? 'None. Hide a harness from its row in the fleet or from its own page.'
            : 'These are left out of every page and count.'}
        </p>
        <Failure error={unhide.error} />
      </div>
      <ul>
        {hidden.map(({ id, path, harness_type }) => (
          <li key={id} className="list-row">
            <Icon name="hide" />
            <code className="grow">{path}</code>
            <Tag>{AGENT_NAMES[harness_type]}</Tag>
            <button
              type="button"
              className="button compact"
              aria-label={`Show again: ${path}`}
              onClick={() => unhide.mutate(id)}
            >
              Show again
            </button>
          </li>
        ))}
      </ul>
    </Card>
  );
}

export function FoldersPage({ fleet }: { fleet: LiveFleet }): ReactElement {
  useTitle('Folders');
  return (
    <div className="stack reading-width">
      <PageHeading
        title="Folders"
        lead="Choose where we look and what we leave out. Nothing in a harness is ever changed."
      />
      <Notes texts={fleet.status.notices} />
      <SearchedFolders fleet={fleet} />
      <HiddenHarnesses hidden={fleet.hidden} />
    </div>
  );
}
