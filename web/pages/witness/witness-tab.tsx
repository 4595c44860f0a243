import './witness.css';
import type { ReactElement } from 'react';
import { AGENT_NAMES } from '../../../core/model/machine';
import { type Testimony, type WitnessView, witnessName } from '../../../core/model/witness';
import { plural } from '../../../core/model/words';
import { useWitness } from '../../api/drift';
import { Card } from '../../ui/card';
import { Copyable } from '../../ui/copy';
import { MessageList } from '../../ui/message';
import { EmptyState, Loaded, Notice } from '../../ui/states';
import { Time } from '../../ui/time';
import type { Subject } from '../harness/subject';
import { UnobservedProbes, WitnessedProbes } from './witnessed-probes';

function Unwitnessed({ view: { testimony, command }, agent }: { view: WitnessView; agent: string }): ReactElement {
  return (
    <EmptyState
      framed
      icon="eye"
      tone={testimony ? 'warn' : 'info'}
      title={testimony ? 'The harness has changed since it was witnessed' : 'Not witnessed yet'}
    >
      {testimony ? (
        <p>
          The result of <Time at={testimony.witnessed_at} />, from {witnessName(testimony)}, no longer counts.
        </p>
      ) : (
        <p>
          This grade rests on our model of {agent}. Replay the same calls through your own {agent} to see whether it
          agrees. That runs a copy of the hooks in a sandbox on Linux, and needs no account.
        </p>
      )}
      <Copyable caption="Run this in a terminal. The result appears here." text={command} />
    </EmptyState>
  );
}

function Witnessed({ view, testimony }: { view: WitnessView; testimony: Testimony }): ReactElement {
  const { summary, probes, unobserved, notices, bug_report } = testimony;
  return (
    <div className="stack">
      {view.state === 'partial' && (
        <Notice icon="info" tone="info" title="Only this harness's own files were witnessed.">
          The grade here adds this machine's other settings and its recorded trust, so this result settles nothing in
          it. Run the command below to witness those too.
        </Notice>
      )}
      <Card title={`What ${witnessName(testimony)} did`} aside={<Time at={testimony.witnessed_at} />}>
        <div className="card-body stack tight">
          <p>
            <strong>{plural(summary.agreed, 'call')}</strong> went as predicted and <strong>{summary.disagreed}</strong>{' '}
            did not. <strong>{summary.settled}</strong> that the scan left undecided{' '}
            {summary.settled === 1 ? 'is' : 'are'} settled, and <strong>{summary.unobserved}</strong> could not be
            observed. None of this changes the grade.
          </p>
          {notices.length > 0 && <MessageList texts={notices} />}
          <Copyable caption="To witness it again, as after an upgrade of the agent" text={view.command} />
        </div>
      </Card>
      {unobserved.length > 0 && (
        <Card title="Not observed">
          <UnobservedProbes probes={unobserved} />
        </Card>
      )}
      <Card title="Calls" aside="Disagreements first">
        <WitnessedProbes probes={probes} />
      </Card>
      {bug_report && <Copyable caption="For a bug report. It is redacted, but read it first." text={bug_report} />}
    </div>
  );
}

export function WitnessTab({ subject: { harness } }: { subject: Subject }): ReactElement {
  return (
    <Loaded query={useWitness(harness.id)}>
      {(view) =>
        view.testimony && view.state !== 'stale' ? (
          <Witnessed view={view} testimony={view.testimony} />
        ) : (
          <Unwitnessed view={view} agent={AGENT_NAMES[harness.harness_type]} />
        )
      }
    </Loaded>
  );
}
