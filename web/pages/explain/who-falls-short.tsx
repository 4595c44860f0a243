import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { FleetHarness } from '../../../core/model/fleet';
import { AGENT_NAMES, type Agent } from '../../../core/model/machine';
import { plural } from '../../../core/model/words';
import { Card } from '../../ui/card';
import { lowestScoreFirst, shortfallOf } from '../../ui/fleet-facts';
import { count, harnessCount } from '../../ui/format';
import { HarnessLabel } from '../../ui/harness-label';
import { links } from '../../ui/links';
import { CHECK_LOOKS } from '../../ui/looks';
import { Mark, Tag } from '../../ui/marks';
import { PagerFooter, usePage } from '../../ui/paging';

const HARNESSES_AT_ONCE = 12;

interface Props {
  harnesses: readonly FleetHarness[];
  checkId: string;
  agent: Agent;
}

/** Projects that only inherit the finding are counted on their user harness, not listed. */
export function WhoFallsShort({ harnesses, checkId, agent }: Props): ReactElement {
  const short = lowestScoreFirst(harnesses.filter((harness) => shortfallOf(harness, checkId)));
  const listed = new Set<string | null>(short.map(({ id }) => id));
  const inherits = (harness: FleetHarness): boolean =>
    harness.inherited.includes(checkId) && listed.has(harness.inherits_from);
  const sources = short.filter((harness) => !inherits(harness));
  const page = usePage(
    sources.toSorted((one, other) => Number(other.scope === 'user') - Number(one.scope === 'user')),
    HARNESSES_AT_ONCE,
  );
  const all = short.length > 0 && (
    <Link href={links.fleet({ check: checkId })}>
      {count(short.length)} of {harnessCount(harnesses.length)}
    </Link>
  );
  return (
    <Card title="Who falls short" aside={all}>
      {short.length === 0 && (
        <p className="card-body muted">
          {harnesses.length === 0 ? `There is no ${AGENT_NAMES[agent]} harness here.` : 'No harness does.'}
        </p>
      )}
      <ul>
        {page.rows.map((harness) => {
          const heirs = short.filter((other) => other.inherits_from === harness.id && inherits(other)).length;
          return (
            <li key={harness.id} className="list-row who-row">
              <HarnessLabel harness={harness} href={links.harnessCheck(harness.id, checkId)} />
              {heirs > 0 && (
                <Tag icon="inherit" title="These inherit the finding">
                  {plural(heirs, 'project')}
                </Tag>
              )}
              <Mark look={CHECK_LOOKS[shortfallOf(harness, checkId) ?? 'fail']} />
            </li>
          );
        })}
      </ul>
      <PagerFooter page={page} />
    </Card>
  );
}
