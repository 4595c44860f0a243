import './threats.css';
import { type ReactElement, useMemo } from 'react';
import { Link } from 'wouter';
import type { LiveFleet } from '../../../core/model/api';
import type { FleetHarness } from '../../../core/model/fleet';
import { THREAT_IDS, THREAT_TITLES } from '../../../core/model/rubric';
import { NoMatch } from '../../ui/filters';
import { HARNESS_COLUMNS, lowestScoreFirst } from '../../ui/fleet-facts';
import { harnessCount } from '../../ui/format';
import { HarnessFilters, matchesHarness } from '../../ui/harness-filters';
import { links, type SearchParameters } from '../../ui/links';
import { EXPOSURE_LOOKS, EXPOSURES, exposureOf } from '../../ui/looks';
import { NoHarnesses } from '../../ui/no-harnesses';
import { OutcomeKey } from '../../ui/outcome-key';
import { PageHeading } from '../../ui/page-heading';
import { Pager, usePage } from '../../ui/paging';
import { type Option, Select } from '../../ui/select';
import { type Column, type Columns, orderFrom, sorted } from '../../ui/sorting';
import { Table } from '../../ui/table';
import { setParameters, useParameters } from '../../ui/use-parameters';
import { useTitle } from '../../ui/use-title';
import { MatrixHead, MatrixRow } from './matrix';

const COLUMNS: Columns<FleetHarness> = {
  ...HARNESS_COLUMNS,
  ...Object.fromEntries(
    THREAT_IDS.map((id): [string, Column<FleetHarness>] => [
      id,
      { value: ({ threats }) => -EXPOSURES.indexOf(exposureOf(threats[id])), first: 'descending' },
    ]),
  ),
};

const THREAT_OPTIONS: readonly Option[] = [
  ['', 'Any threat'],
  ...THREAT_IDS.map((id): Option => [id, THREAT_TITLES[id]]),
];

const OUTCOME_OPTIONS: readonly Option[] = [
  ['', 'Any outcome'],
  ...EXPOSURES.map((exposure): Option => [exposure, EXPOSURE_LOOKS[exposure].label]),
];

function hasOutcome({ threats }: FleetHarness, { threat, outcome }: SearchParameters): boolean {
  return !outcome || THREAT_IDS.some((id) => (!threat || id === threat) && exposureOf(threats[id]) === outcome);
}

export function ThreatsPage({ fleet }: { fleet: LiveFleet }): ReactElement {
  useTitle('Threats');
  const { harnesses, errors } = fleet;
  const parameters = useParameters();
  const order = useMemo(() => orderFrom(parameters, COLUMNS, 'threats'), [parameters]);
  const rows = useMemo(() => {
    const matching = harnesses.filter(
      (harness) => matchesHarness(harness, parameters) && hasOutcome(harness, parameters),
    );
    return sorted(lowestScoreFirst(matching), COLUMNS, order);
  }, [harnesses, parameters, order]);
  const page = usePage(rows);
  if (harnesses.length === 0) return <NoHarnesses fleet={fleet} />;
  return (
    <>
      <PageHeading
        title="Threats"
        lead="What happens when the agent tries each of these. Choose a cell to see which rule or script line decided."
      />
      <div className="card">
        <OutcomeKey looks={Object.values(EXPOSURE_LOOKS)} />
      </div>
      <section className="card" aria-label="Harnesses">
        <HarnessFilters shown={rows.length} total={harnesses.length}>
          <Select
            label="Threat"
            value={parameters.threat}
            options={THREAT_OPTIONS}
            onChange={(threat) => setParameters({ threat, outcome: parameters.outcome ?? (threat && 'open') })}
          />
          <Select
            label="Outcome"
            value={parameters.outcome}
            options={OUTCOME_OPTIONS}
            onChange={(outcome) => setParameters({ outcome, threat: outcome && parameters.threat })}
          />
        </HarnessFilters>
        {rows.length === 0 ? (
          <NoMatch what="harness" />
        ) : (
          <Table
            label="Harnesses by threat"
            className="matrix pinned"
            head={<MatrixHead order={order} harnesses={rows} />}
          >
            {page.rows.map((harness) => (
              <MatrixRow key={harness.id} harness={harness} />
            ))}
          </Table>
        )}
        <div className="card-footer">
          <span>A variant is another spelling that an agent writes in ordinary work.</span>
          {errors.length > 0 && (
            <Link href={links.fleet({ show: 'ungraded' })}>
              Missing here: {harnessCount(errors.length)} that could not be graded
            </Link>
          )}
          <Pager page={page} />
        </div>
      </section>
    </>
  );
}
