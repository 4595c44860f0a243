import './compare.css';
import type { ReactElement } from 'react';
import type { LiveFleet } from '../../../core/model/api';
import { useComparison } from '../../api/drift';
import { hasStatus } from '../../api/request';
import { Icon } from '../../ui/icon';
import { links } from '../../ui/links';
import { NotFound } from '../../ui/not-found';
import { Crumbs, PageHeading } from '../../ui/page-heading';
import { Loaded } from '../../ui/states';
import { setParameters, useParameters } from '../../ui/use-parameters';
import { useTitle } from '../../ui/use-title';
import { ChangesCard, Differences } from './differences';
import { PointPicker } from './point-picker';

export function ComparePage({ fleet }: { fleet: LiveFleet }): ReactElement {
  useTitle('Compare');
  const { from = '', to = '' } = useParameters();
  const query = useComparison(from, to);
  if (hasStatus(query.error, 404) || hasStatus(query.error, 400))
    return <NotFound what="point" hint="Choose two points in the history of a harness." />;
  return (
    <Loaded query={query} height={560}>
      {(comparison) => (
        <>
          <Crumbs href={links.history(comparison.to.harness_id)} parent="History" here="Compare" />
          <PageHeading title="Compare two points" lead="Any two states of one harness, or of two." />
          <div className="pickers">
            <PointPicker
              key={`from ${comparison.from.harness_id}`}
              side="Before"
              fleet={fleet}
              point={comparison.from}
              onChange={(id) => setParameters({ from: id })}
            />
            <button
              type="button"
              className="icon-button"
              aria-label="Swap the sides"
              title="Swap the sides"
              onClick={() => setParameters({ from: to, to: from })}
            >
              <Icon name="swap" />
            </button>
            <PointPicker
              key={`to ${comparison.to.harness_id}`}
              side="After"
              fleet={fleet}
              point={comparison.to}
              onChange={(id) => setParameters({ to: id })}
            />
          </div>
          <ChangesCard changes={comparison.changes} />
          <Differences comparison={comparison} />
        </>
      )}
    </Loaded>
  );
}
