import './dimension.css';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { LiveFleet } from '../../../core/model/api';
import type { FleetHarness } from '../../../core/model/fleet';
import { DIMENSIONS } from '../../../core/model/rubric';
import { useRubric } from '../../api/queries';
import { points, shortDimensionName } from '../../ui/format';
import { links } from '../../ui/links';
import { NoHarnesses } from '../../ui/no-harnesses';
import { NotFound } from '../../ui/not-found';
import { PageHeading } from '../../ui/page-heading';
import { ScoreBar } from '../../ui/scores';
import { Loaded } from '../../ui/states';
import { useTitle } from '../../ui/use-title';
import { DimensionChecks } from './dimension-checks';
import { DimensionTable } from './dimension-table';

function meanScore(harnesses: readonly FleetHarness[], id: string): number | null {
  const scores = harnesses.flatMap(({ dimensions }) => dimensions[id] ?? []);
  return scores.length === 0 ? null : scores.reduce((sum, score) => sum + score) / scores.length;
}

function DimensionPicker({
  harnesses,
  current,
}: {
  harnesses: readonly FleetHarness[];
  current: string;
}): ReactElement {
  return (
    <nav className="dimension-picker" aria-label="Dimensions, with their mean scores">
      {DIMENSIONS.map(({ id, name }) => {
        const mean = meanScore(harnesses, id);
        return (
          <Link
            key={id}
            href={links.dimension(id)}
            className="card"
            title={name}
            aria-current={id === current ? 'page' : undefined}
          >
            <span className="clipped">
              <span className="muted wide-only">{id}</span> {shortDimensionName(id)}
            </span>
            {mean === null ? <span className="muted">n/a</span> : <ScoreBar score={mean} />}
          </Link>
        );
      })}
    </nav>
  );
}

export function DimensionPage({ fleet, id }: { fleet: LiveFleet; id: string }): ReactElement {
  const dimension = DIMENSIONS.find((one) => one.id === id);
  useTitle(dimension?.name ?? 'Not found');
  const rubric = useRubric();
  const { harnesses } = fleet;
  if (!dimension) return <NotFound what="dimension" />;
  if (harnesses.length === 0) return <NoHarnesses fleet={fleet} />;
  const mean = meanScore(harnesses, id);
  const totalWeight = DIMENSIONS.reduce((sum, { weight }) => sum + weight, 0);
  const facts = [
    mean === null ? 'No check of it applies to any harness.' : `The fleet's mean score is ${points(mean)} of 100.`,
    fleet.weakest_dimension?.id === id && 'This is its weakest dimension.',
    `It weighs ${dimension.weight} of ${totalWeight} in a harness's score.`,
  ];
  return (
    <>
      <PageHeading title={dimension.name} lead={facts.filter(Boolean).join(' ')} />
      <DimensionPicker harnesses={harnesses} current={id} />
      <Loaded query={rubric}>
        {({ checks }) => (
          <>
            <DimensionChecks harnesses={harnesses} checks={checks} dimensionId={id} />
            <DimensionTable harnesses={harnesses} checks={checks} dimensionId={id} />
          </>
        )}
      </Loaded>
    </>
  );
}
