import type { ReactElement, ReactNode } from 'react';
import { Link } from 'wouter';
import type { Outcome } from '../../../core/model/decision';
import { type CheckComparison, DIRECTIONS, type Direction, type ThreatComparison } from '../../../core/model/drift';
import type { Status } from '../../../core/model/rubric';
import { Card } from '../../ui/card';
import { DirectionTag } from '../../ui/drift-marks';
import { links } from '../../ui/links';
import { STATUS_LOOKS } from '../../ui/looks';
import { Mark } from '../../ui/marks';
import { Message } from '../../ui/message';
import { Headings, Table } from '../../ui/table';
import { ThreatOutcome } from '../../ui/threat-outcome';
import { setParameters, useParameters } from '../../ui/use-parameters';

interface Row {
  readonly id: string;
  readonly name: ReactNode;
  readonly before: ReactNode;
  readonly after: ReactNode;
  readonly direction: Direction;
  readonly differs: boolean;
}

const NO_ANSWER = <span className="muted">Not judged</span>;

/** Shows the rows that differ, unless the address asks for all of this `subject`. */
function SideBySide({ subject, rows }: { subject: 'Threat' | 'Check'; rows: readonly Row[] }): ReactElement {
  const parameter = `${subject.toLowerCase()}s`;
  const parameters = useParameters();
  const showsAll = parameters[parameter] === 'all';
  const differing = rows.filter(({ differs }) => differs);
  const rank = ({ direction, differs }: Row): number => (differs ? DIRECTIONS.indexOf(direction) : DIRECTIONS.length);
  const shown = (showsAll ? rows : differing).toSorted((one, other) => rank(one) - rank(other));
  const toggle = differing.length < rows.length && (
    <button
      type="button"
      className="text-button"
      onClick={() => setParameters({ page: parameters.page, [parameter]: showsAll ? undefined : 'all' })}
    >
      {showsAll ? 'Show only what differs' : `Show all ${rows.length}`}
    </button>
  );
  const head = <Headings titles={[subject, 'Before', 'After', 'Direction']} />;
  return (
    <Card title={`${subject}s`} aside={toggle} className="side-by-side-card">
      {shown.length === 0 ? (
        <p className="card-body muted">No {subject.toLowerCase()} differs.</p>
      ) : (
        <Table label={`${subject}s before and after`} className="side-by-side" head={head}>
          {shown.map(({ id, name, before, after, direction, differs }) => (
            <tr key={id}>
              <th scope="row">{name}</th>
              <td data-label="Before">{before}</td>
              <td data-label="After">{after}</td>
              <td>{differs ? <DirectionTag direction={direction} /> : <span className="muted small">Same</span>}</td>
            </tr>
          ))}
        </Table>
      )}
    </Card>
  );
}

function threatSide(outcome: Outcome | null, open_variants: readonly string[], others: readonly string[]): ReactNode {
  if (outcome === null) return NO_ANSWER;
  const onlyHere = outcome === 'open' ? [] : open_variants.filter((variant) => !others.includes(variant));
  return (
    <>
      <ThreatOutcome threat={{ outcome, open_variants }} />
      {onlyHere.map((variant) => (
        <code key={variant} className="side-remark">
          {variant}
        </code>
      ))}
    </>
  );
}

export function ThreatsCompared({ threats }: { threats: readonly ThreatComparison[] }): ReactElement {
  const rows = threats.map(
    ({ id, title, direction, old_outcome, new_outcome, old_open_variants, new_open_variants }): Row => ({
      id,
      name: title,
      before: threatSide(old_outcome, old_open_variants, new_open_variants),
      after: threatSide(new_outcome, new_open_variants, old_open_variants),
      direction,
      differs: old_outcome !== new_outcome || old_open_variants.join('\n') !== new_open_variants.join('\n'),
    }),
  );
  return <SideBySide subject="Threat" rows={rows} />;
}

function checkSide(status: Status | null, message: string | null): ReactNode {
  if (status === null) return NO_ANSWER;
  return (
    <>
      <Mark look={STATUS_LOOKS[status]} />
      <span className="side-remark">
        <Message text={message ?? ''} />
      </span>
    </>
  );
}

export function ChecksCompared({ checks }: { checks: readonly CheckComparison[] }): ReactElement {
  const rows = checks.map(
    ({ id, title, direction, old_status, new_status, old_message, new_message }): Row => ({
      id,
      name: (
        <>
          <Link href={links.explain(id)} className="quiet-link">
            <Message text={title} />
          </Link>
          <span className="side-remark">{id}</span>
        </>
      ),
      before: checkSide(old_status, old_message),
      after: checkSide(new_status, new_message),
      direction,
      differs: old_status !== new_status || direction !== 'neutral',
    }),
  );
  return <SideBySide subject="Check" rows={rows} />;
}
