import { type ReactElement, useState } from 'react';
import { Link } from 'wouter';
import type { LiveFleet } from '../../../core/model/api';
import type { FleetFix, FleetHarness } from '../../../core/model/fleet';
import { AGENT_NAMES } from '../../../core/model/machine';
import { plural } from '../../../core/model/words';
import { Card } from '../../ui/card';
import { lowestScoreFirst, shortfallOf } from '../../ui/fleet-facts';
import { count, harnessName } from '../../ui/format';
import { links } from '../../ui/links';
import { GateTag } from '../../ui/marks';
import { Message } from '../../ui/message';
import { EmptyState } from '../../ui/states';
import { revealHeatMap } from './filters';

const FIXES_AT_ONCE = 5;

interface FixProps {
  fix: FleetFix;
  rank: number;
  harnesses: readonly FleetHarness[];
}

function Fix({ fix, rank, harnesses }: FixProps): ReactElement {
  const source = fix.inherited_count > 0 ? harnesses.find(({ id }) => id === fix.user_harness_id) : undefined;
  const start = source ?? lowestScoreFirst(harnesses.filter((harness) => shortfallOf(harness, fix.id)))[0];
  return (
    <li className={rank === 1 ? 'fix foremost' : 'fix'}>
      <span className="fix-rank number">{rank}</span>
      <div className="grow">
        <div className="fix-title">
          {/* A title states what ought to hold, and alone it would read as if it did. */}
          <span className="fix-goal">Goal:</span>{' '}
          <Link href={start ? links.harnessCheck(start.id, fix.id) : links.explain(fix.id)} className="quiet-link">
            <Message text={fix.title} />
          </Link>
        </div>
        <div className="muted small">
          {fix.is_gate && <GateTag />}
          {AGENT_NAMES[fix.harness_type]}
          {source && ` · one fix to ${harnessName(source)} mends ${plural(fix.inherited_count, 'project')}`}
          {!source && start && ` · start with ${harnessName(start)}`}
        </div>
      </div>
      <Link href={links.fleet({ check: fix.id })} className="fix-reach number" onClick={revealHeatMap}>
        {count(fix.harness_count)} {fix.harness_count === 1 ? 'falls' : 'fall'} short
      </Link>
    </li>
  );
}

export function FixesCard({ fleet: { fixes, harnesses } }: { fleet: LiveFleet }): ReactElement {
  const [start, setStart] = useState(0);
  const from = start < fixes.length ? start : 0;
  const next = from + FIXES_AT_ONCE;
  const turn = fixes.length > FIXES_AT_ONCE && (
    <button type="button" className="text-button" onClick={() => setStart(next)}>
      {next < fixes.length ? 'Next fixes' : 'Back to the first'}
    </button>
  );
  return (
    <Card title="Fix first" aside={turn}>
      {fixes.length === 0 ? (
        <EmptyState icon="passed" tone="good" title="No check falls short" />
      ) : (
        <ol>
          {fixes.slice(from, next).map((fix, place) => (
            <Fix key={fix.id} fix={fix} rank={from + place + 1} harnesses={harnesses} />
          ))}
        </ol>
      )}
    </Card>
  );
}
