import './drift.css';
import type { ReactElement } from 'react';
import type { LiveFleet } from '../../../core/model/api';
import { plural } from '../../../core/model/words';
import { useDriftOverview } from '../../api/drift';
import { HistoryGaps } from '../../ui/history-status';
import { NoHarnesses } from '../../ui/no-harnesses';
import { PageHeading } from '../../ui/page-heading';
import { useTitle } from '../../ui/use-title';
import { Feed } from './feed';
import { ReviewQueue } from './review-queue';
import { ScopeControls } from './scope-controls';
import { ScoreChart } from './score-chart';

export function DriftPage({ fleet }: { fleet: LiveFleet }): ReactElement {
  useTitle('Drift');
  const { harnesses: trends = {}, unreviewed_weaker = 0 } = useDriftOverview().data ?? {};
  if (fleet.harnesses.length + Object.keys(trends).length === 0) return <NoHarnesses fleet={fleet} />;
  return (
    <>
      <PageHeading
        title={`${unreviewed_weaker === 0 ? 'No weakening' : plural(unreviewed_weaker, 'weakening')} to review`}
        lead="What changed in each harness, when, who did it, and which way."
      >
        <ScopeControls fleet={fleet} />
      </PageHeading>
      <HistoryGaps />
      <div className="with-aside drift-summary">
        <ScoreChart />
        <ReviewQueue fleet={fleet} trends={trends} total={unreviewed_weaker} />
      </div>
      <Feed />
    </>
  );
}
