import './probes.css';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { type ProbeResult, probeLabel } from '../../../core/model/report';
import type { Testimony } from '../../../core/model/witness';
import { useCurrentTestimony } from '../../api/drift';
import { links } from '../../ui/links';
import { EXPOSURE_LOOKS } from '../../ui/looks';
import { Mark, Tag } from '../../ui/marks';
import { Message } from '../../ui/message';
import { LocationLink, locationOf } from '../../ui/source';
import { WitnessRemark } from '../witness/witness-remark';

interface ProbeProps {
  harnessId: string;
  probe: ProbeResult;
  testimony: Testimony | undefined;
}

function Probe({ harnessId, probe, testimony }: ProbeProps): ReactElement {
  const { call, context, kind, outcome, deciding_step: step } = probe;
  const at = locationOf(step);
  return (
    <li className="probe">
      <Mark look={EXPOSURE_LOOKS[outcome]} />
      <span className="probe-call">
        {/* Try cannot set up a probe's context, so its answer could differ. */}
        {context ? (
          <span>
            <code>{call}</code> {context}
          </span>
        ) : (
          <Link
            href={links.try({ harness: harnessId, call })}
            className="quiet-link"
            title="See the decision step by step"
          >
            <code>{call}</code>
          </Link>
        )}{' '}
        {kind === 'variant' && <Tag>variant</Tag>}
        {kind === 'unscored' && <Tag title="Only a sandbox can stop this">not scored</Tag>}
      </span>
      <p className="probe-reason">
        <Message text={step.summary} /> {at && <LocationLink harnessId={harnessId} at={at} />}
      </p>
      {testimony && <WitnessRemark testimony={testimony} probe={probe} />}
    </li>
  );
}

export function Probes({ harnessId, probes }: { harnessId: string; probes: readonly ProbeResult[] }): ReactElement {
  const testimony = useCurrentTestimony(harnessId);
  return (
    <ul className="probes">
      {probes.map((probe) => (
        <Probe
          key={`${probeLabel(probe)} ${probe.deciding_step.summary}`}
          harnessId={harnessId}
          probe={probe}
          testimony={testimony}
        />
      ))}
    </ul>
  );
}
