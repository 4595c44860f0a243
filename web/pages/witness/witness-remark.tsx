import './witness.css';
import type { ReactNode } from 'react';
import type { ProbeResult } from '../../../core/model/report';
import { type Testimony, witnessName, witnessOf } from '../../../core/model/witness';
import { Tag } from '../../ui/marks';
import { Message } from '../../ui/message';

/** What the real agent did with a probe, where the scan could not tell or was wrong. */
export function WitnessRemark({ testimony, probe }: { testimony: Testimony; probe: ProbeResult }): ReactNode {
  const witnessed = witnessOf(testimony, probe);
  if (!witnessed || witnessed.verdict === 'agrees') return null;
  const isSettled = witnessed.verdict === 'settled';
  return (
    <p className="witness-remark">
      <Tag tone={isSettled ? 'info' : 'bad'} icon="eye">
        {isSettled ? 'settled' : 'contradicted'} by {witnessName(testimony)}
      </Tag>{' '}
      <Message text={witnessed.evidence} />
    </p>
  );
}
