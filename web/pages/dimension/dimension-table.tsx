import { type ReactElement, useMemo } from 'react';
import { Link } from 'wouter';
import type { FleetHarness } from '../../../core/model/fleet';
import type { Explanation } from '../../../core/model/report';
import { NoMatch } from '../../ui/filters';
import { HARNESS_COLUMNS, lowestScoreFirst, shortfallOf } from '../../ui/fleet-facts';
import { harnessName } from '../../ui/format';
import { HarnessFilters, matchesHarness } from '../../ui/harness-filters';
import { HarnessLabel } from '../../ui/harness-label';
import { Icon } from '../../ui/icon';
import { links } from '../../ui/links';
import { CHECK_LOOKS } from '../../ui/looks';
import { Glyph, Legend } from '../../ui/marks';
import { Message } from '../../ui/message';
import { Pager, usePage } from '../../ui/paging';
import { ScoreBar, Standing } from '../../ui/scores';
import { type Columns, orderFrom, SortHeader, sorted } from '../../ui/sorting';
import { Table } from '../../ui/table';
import { useParameters } from '../../ui/use-parameters';
import type { DimensionProps } from './dimension-checks';

interface ShortfallsProps {
  harness: FleetHarness;
  parent: FleetHarness | undefined;
  checks: readonly Explanation[];
}

function Shortfalls({ harness, parent, checks }: ShortfallsProps): ReactElement {
  const findings = checks.flatMap((check) => {
    const status = shortfallOf(harness, check.id);
    return status ? { check, status, inherited: parent !== undefined && harness.inherited.includes(check.id) } : [];
  });
  const inherited = findings.filter((finding) => finding.inherited);
  if (findings.length === 0) return <span className="muted">Nothing</span>;
  return (
    <span className="shortfalls">
      {findings
        .filter((finding) => !finding.inherited)
        .map(({ check, status }) => (
          <Link key={check.id} href={links.harnessCheck(harness.id, check.id)} className="quiet-link" tabIndex={-1}>
            <Glyph look={CHECK_LOOKS[status]} />
            <span>
              <Message text={check.title} />
            </span>
          </Link>
        ))}
      {parent && inherited[0] && (
        <Link href={links.harnessCheck(parent.id, inherited[0].check.dimension.id)} className="muted" tabIndex={-1}>
          <Icon name="inherit" /> {inherited.length} inherited from {harnessName(parent)}
        </Link>
      )}
    </span>
  );
}

export function DimensionTable({ harnesses, checks, dimensionId }: DimensionProps): ReactElement {
  const parameters = useParameters();
  const { rows, order } = useMemo(() => {
    const columns: Columns<FleetHarness> = {
      ...HARNESS_COLUMNS,
      dimension: { value: ({ dimensions }) => dimensions[dimensionId] ?? null, first: 'ascending' },
    };
    const order = orderFrom(parameters, columns, 'dimension');
    const matching = harnesses.filter((harness) => matchesHarness(harness, parameters));
    return { order, rows: sorted(lowestScoreFirst(matching), columns, order) };
  }, [harnesses, parameters, dimensionId]);
  const page = usePage(rows);
  const head = (
    <>
      <SortHeader column="name" order={order}>
        Harness
      </SortHeader>
      <SortHeader column="dimension" order={order}>
        {dimensionId} score
      </SortHeader>
      <SortHeader column="score" order={order}>
        Overall
      </SortHeader>
      <th scope="col">Falls short on</th>
    </>
  );
  return (
    <section className="card" aria-label="Harnesses">
      <HarnessFilters shown={rows.length} total={harnesses.length} />
      {rows.length === 0 ? (
        <NoMatch what="harness" />
      ) : (
        <Table label="Harnesses in this dimension" className="dimension-table pinned" head={head}>
          {page.rows.map((harness) => {
            const score = harness.dimensions[dimensionId] ?? null;
            return (
              <tr key={harness.id}>
                <th scope="row">
                  <HarnessLabel harness={harness} href={links.harnessCheck(harness.id, dimensionId)} />
                </th>
                <td>{score === null ? <span className="muted">No check counts</span> : <ScoreBar score={score} />}</td>
                <td>
                  <Standing harness={harness} />
                </td>
                <td>
                  <Shortfalls
                    harness={harness}
                    parent={harnesses.find(({ id }) => id === harness.inherits_from)}
                    checks={checks[harness.harness_type].filter(({ dimension }) => dimension.id === dimensionId)}
                  />
                </td>
              </tr>
            );
          })}
        </Table>
      )}
      <div className="card-footer">
        <Legend looks={[CHECK_LOOKS.fail, CHECK_LOOKS.partial, CHECK_LOOKS.waived]} />
        <Pager page={page} />
      </div>
    </section>
  );
}
