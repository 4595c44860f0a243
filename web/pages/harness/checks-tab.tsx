import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { CheckResult, DimensionResult } from '../../../core/model/report';
import { links } from '../../ui/links';
import { CHECK_LOOKS, STATUS_LOOKS } from '../../ui/looks';
import { Legend } from '../../ui/marks';
import { ScoreBar } from '../../ui/scores';
import { useReveal } from '../../ui/use-reveal';
import { CheckRow } from './check-row';
import type { TabProps } from './subject';

function DimensionCard({ subject, dimension, named }: TabProps & { dimension: DimensionResult }): ReactElement {
  const { harness, report } = subject;
  const card = useReveal<HTMLElement>(named === dimension.id);
  const urgency = ({ id, status }: CheckResult): number => {
    const place = report.fix_order.indexOf(id);
    return place >= 0 ? place : report.fix_order.length + Object.keys(STATUS_LOOKS).indexOf(status);
  };
  return (
    <section ref={card} className="card" aria-label={dimension.name} tabIndex={-1}>
      <div className="card-heading dimension-heading">
        <h2 className="grow">
          <span className="muted">{dimension.id}</span> {dimension.name}
        </h2>
        <Link href={links.dimension(dimension.id)} className="small wide-only">
          Across the fleet
        </Link>
        {harness.dimensions[dimension.id] === null ? (
          <span className="card-aside">
            {dimension.checks.some(({ waived }) => waived) ? 'Waived' : 'No check applies'}
          </span>
        ) : (
          <ScoreBar score={dimension.score} />
        )}
      </div>
      <ul>
        {dimension.checks
          .toSorted((one, other) => urgency(one) - urgency(other))
          .map((check) => (
            <CheckRow
              key={check.id}
              subject={subject}
              check={check}
              inherited={harness.inherited.includes(check.id)}
              named={named === check.id}
            />
          ))}
      </ul>
    </section>
  );
}

export function ChecksTab({ subject, named }: TabProps): ReactElement {
  return (
    <>
      <Legend looks={Object.values(subject.harness.waived.length > 0 ? CHECK_LOOKS : STATUS_LOOKS)} />
      {subject.report.dimensions.map((dimension) => (
        <DimensionCard key={dimension.id} subject={subject} dimension={dimension} named={named} />
      ))}
    </>
  );
}
