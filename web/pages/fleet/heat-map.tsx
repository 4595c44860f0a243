import './heat-map.css';
import { type ReactElement, useMemo } from 'react';
import { Link } from 'wouter';
import type { LiveFleet } from '../../../core/model/api';
import type { DriftOverview } from '../../../core/model/drift';
import type { FleetHarness } from '../../../core/model/fleet';
import { DIMENSIONS } from '../../../core/model/rubric';
import { useDriftOverview } from '../../api/drift';
import { useHide } from '../../api/mutations';
import { Filter, NoMatch } from '../../ui/filters';
import { HARNESS_COLUMNS, lowestScoreFirst } from '../../ui/fleet-facts';
import { count, shortDimensionName } from '../../ui/format';
import { HarnessFilters } from '../../ui/harness-filters';
import { Icon } from '../../ui/icon';
import { links } from '../../ui/links';
import { EXPOSURE_LOOKS } from '../../ui/looks';
import { Legend } from '../../ui/marks';
import { Pager, usePage } from '../../ui/paging';
import { type Column, type Columns, type Order, orderFrom, SortHeader, sorted } from '../../ui/sorting';
import { Table } from '../../ui/table';
import { setParameters, useParameters } from '../../ui/use-parameters';
import { CONCERN_OPTIONS, filterErrors, filterHarnesses, GRADE_OPTIONS, HEAT_MAP_ID } from './filters';
import { HideToast } from './hide-toast';
import { HarnessRow, UngradedRow } from './rows';

const COLUMNS: Columns<FleetHarness> = {
  ...HARNESS_COLUMNS,
  dead: { value: ({ dead_guards }) => dead_guards, first: 'descending' },
  ...Object.fromEntries(
    DIMENSIONS.map(({ id }): [string, Column<FleetHarness>] => [
      id,
      { value: ({ dimensions }) => dimensions[id] ?? null, first: 'ascending' },
    ]),
  ),
};

function columnsWith(trends: DriftOverview['harnesses'] | undefined): Columns<FleetHarness> {
  return { ...COLUMNS, trend: { value: ({ id }) => trends?.[id]?.unreviewed_weaker ?? 0, first: 'descending' } };
}

function Head({ order }: { order: Order }): ReactElement {
  return (
    <>
      <SortHeader column="name" order={order}>
        Harness
      </SortHeader>
      <SortHeader column="score" order={order} className="score-column">
        Score
      </SortHeader>
      <SortHeader
        column="trend"
        order={order}
        className="trend-column"
        title="Recent scores. Sorts by the weakenings to review."
      >
        Trend
      </SortHeader>
      <SortHeader column="threats" order={order} className="threats-column">
        Threats
      </SortHeader>
      <SortHeader
        column="dead"
        order={order}
        className="dead-column centred"
        title="Rules, hooks and files that are configured but can never act"
      >
        Dead guards
      </SortHeader>
      {DIMENSIONS.map(({ id, name }) => (
        <SortHeader key={id} column={id} order={order} className="heat-column centred" title={name}>
          <span className="heat-id">{id}</span> <span className="heat-name">{shortDimensionName(id)}</span>
        </SortHeader>
      ))}
      <th scope="col" className="hide-column">
        <span className="spoken">Hide</span>
      </th>
    </>
  );
}

export function HeatMap({ fleet }: { fleet: LiveFleet }): ReactElement {
  const { harnesses, errors, hidden } = fleet;
  const parameters = useParameters();
  const trends = useDriftOverview().data?.harnesses;
  const columns = useMemo(() => columnsWith(trends), [trends]);
  const order = useMemo(() => orderFrom(parameters, columns, 'threats'), [parameters, columns]);
  const rows = useMemo(
    () => [
      ...filterErrors(errors, parameters),
      ...sorted(lowestScoreFirst(filterHarnesses(harnesses, parameters)), columns, order),
    ],
    [harnesses, errors, parameters, columns, order],
  );
  const page = usePage(rows);
  const hide = useHide();
  return (
    <section className="card" id={HEAT_MAP_ID} aria-label="Harnesses">
      <HarnessFilters shown={rows.length} total={harnesses.length + errors.length}>
        <Filter label="Grade" parameter="grade" any="All grades" options={GRADE_OPTIONS} />
        <Filter label="State" parameter="show" any="Any state" options={CONCERN_OPTIONS} />
        {parameters.check && (
          <button
            type="button"
            className="button"
            title="Remove this filter"
            onClick={() => setParameters({ check: undefined })}
          >
            Falls short on {parameters.check} <Icon name="close" size={12} />
          </button>
        )}
      </HarnessFilters>
      {rows.length === 0 ? (
        <NoMatch what="harness" />
      ) : (
        <Table label="Harnesses by dimension" className="heat-map pinned" head={<Head order={order} />}>
          {page.rows.map((row) =>
            'grade' in row ? (
              <HarnessRow key={row.id} harness={row} trend={trends?.[row.id]} onHide={hide.mutate} />
            ) : (
              <UngradedRow key={row.id} error={row} trend={trends?.[row.id]} onHide={hide.mutate} />
            ),
          )}
        </Table>
      )}
      <div className="card-footer">
        <Legend looks={Object.values(EXPOSURE_LOOKS)} />
        <span className="cluster">
          Scores run from 0 to 100. A * marks a waiver.<span className="wide-only">Arrow keys move between cells.</span>
          <Link href={links.folders()}>
            {hidden.length > 0 ? `Manage folders and ${count(hidden.length)} hidden` : 'Add a folder'}
          </Link>
        </span>
        <Pager page={page} />
      </div>
      <HideToast hide={hide} hidden={hidden} />
    </section>
  );
}
