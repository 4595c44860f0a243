import type { ReactElement } from 'react';
import { probeLabel } from '../../../core/model/report';
import type { UnobservedProbe, WitnessedProbe } from '../../../core/model/witness';
import type { Look } from '../../ui/looks';
import { Mark } from '../../ui/marks';
import { Message } from '../../ui/message';
import { Headings, Table } from '../../ui/table';

/** What needs attention comes first. */
const LOOKS: Readonly<Record<WitnessedProbe['verdict'], Look>> = {
  disagrees: { label: 'Disagrees', icon: 'failed', tone: 'bad' },
  settled: { label: 'Settled', icon: 'eye', tone: 'info' },
  agrees: { label: 'Agrees', icon: 'passed', tone: 'good' },
};

function Call({ call, context }: Pick<WitnessedProbe, 'call' | 'context'>): ReactElement {
  return (
    <>
      <code>{call}</code> {context}
    </>
  );
}

export function WitnessedProbes({ probes }: { probes: readonly WitnessedProbe[] }): ReactElement {
  const rank = ({ verdict }: WitnessedProbe): number => Object.keys(LOOKS).indexOf(verdict);
  const head = <Headings titles={['Result', 'Call', 'Predicted', 'Observed', 'What happened']} />;
  return (
    <Table label="Predicted against observed" className="witnessed" head={head}>
      {probes
        .toSorted((one, other) => rank(one) - rank(other))
        .map((probe) => (
          <tr key={probeLabel(probe)}>
            <td>
              <Mark look={LOOKS[probe.verdict]} />
            </td>
            <th scope="row">
              <Call {...probe} />
            </th>
            <td data-label="predicted">{probe.predicted}</td>
            <td data-label="observed">{probe.observed}</td>
            <td className="muted small">
              <Message text={probe.evidence} />
            </td>
          </tr>
        ))}
    </Table>
  );
}

export function UnobservedProbes({ probes }: { probes: readonly UnobservedProbe[] }): ReactElement {
  return (
    <div className="card-body stack">
      {[...new Set(probes.map(({ reason }) => reason))].map((reason) => (
        <div key={reason} className="stack tight">
          <p>
            <Message text={reason} />
          </p>
          <ul className="bullets unobserved">
            {probes
              .filter((probe) => probe.reason === reason)
              .map((probe) => (
                <li key={probeLabel(probe)}>
                  <Call {...probe} />
                </li>
              ))}
          </ul>
        </div>
      ))}
    </div>
  );
}
