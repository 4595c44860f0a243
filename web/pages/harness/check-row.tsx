import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { waiverTerms } from '../../../core/model/policy';
import type { CheckResult } from '../../../core/model/report';
import { Section } from '../../ui/card';
import { Disclosure } from '../../ui/disclosure';
import { harnessName } from '../../ui/format';
import { links } from '../../ui/links';
import { CHECK_LOOKS } from '../../ui/looks';
import { GateTag, Glyph, Tag } from '../../ui/marks';
import { Message, MessageList } from '../../ui/message';
import { Excerpts } from '../../ui/source';
import { Notice } from '../../ui/states';
import { CheckFix } from '../fixes/check-fix';
import { Probes } from './probes';
import { inheritedFrom, type Subject } from './subject';

interface CheckProps {
  subject: Subject;
  check: CheckResult;
}

function CheckSummary({ check, inherited }: { check: CheckResult; inherited: boolean }): ReactElement {
  const undecided = check.probes.some(({ outcome, kind }) => outcome === 'undecided' && kind !== 'unscored');
  return (
    <>
      <Glyph look={CHECK_LOOKS[check.waived ? 'waived' : check.status]} />
      <span className="grow cluster">
        <span className="disclosure-title">
          <Message text={check.title} />
        </span>
        {check.is_gate && <GateTag />}
        {undecided && (
          <Tag tone="unsure" icon="question">
            Undecided
          </Tag>
        )}
        {inherited && <Tag icon="inherit">Inherited</Tag>}
        {check.waived && <Tag tone="warn">{check.waiver_reason ? 'Waived' : 'Waived, no reason given'}</Tag>}
        {check.dispatcher_credited && (
          <Tag tone="warn">{check.credit_source === 'detected' ? 'Detected' : 'Credited'}, not proven</Tag>
        )}
      </span>
      <code className="muted wide-only check-id">{check.id}</code>
      <span className="check-gain number" title="What a pass would add to the score">
        {check.gain > 0 && `+${(check.gain * 100).toFixed(1)} pts`}
      </span>
    </>
  );
}

function CheckDetail({ subject, check }: CheckProps): ReactElement {
  const harnessId = subject.harness.id;
  const fallsShort = check.status === 'fail' || check.status === 'partial';
  const source = inheritedFrom(subject, check.id);
  return (
    <>
      <div className="stack tight">
        <p>
          <Message text={check.message} />
        </p>
        {check.probes.length === 0 && check.evidence.length > 0 && (
          <div className="prose small">
            <MessageList texts={check.evidence} />
          </div>
        )}
        {fallsShort && (
          <p className="muted">
            Why it matters: <Message text={check.failure_mode} />
          </p>
        )}
      </div>
      {check.waived && (
        <Notice
          icon="hide"
          tone="warn"
          title={`It ${check.status === 'fail' ? 'fails' : 'is partial'}, but is waived and left out of the score:`}
        >
          {waiverTerms(check.waiver_reason, check.waiver_expires)}
        </Notice>
      )}
      {check.dispatcher_credited && (
        <Notice icon="info" tone="warn" title="It fails as far as we can tell.">
          It has half credit because the policy says that a hook covers it.
        </Notice>
      )}
      {source && (
        <Notice icon="inherit" tone="info" title={`This comes from ${harnessName(source)}.`}>
          <Link href={links.harnessCheck(source.id, check.id)}>Fix it there</Link> to reach every project that inherits
          it.
        </Notice>
      )}
      <div className="check-columns">
        {fallsShort && (
          <Section title="How to fix it">
            <CheckFix subject={subject} check={check} />
          </Section>
        )}
        {/* An anchor is only somewhere to point when a guard is missing, and the patch may go to another file. */}
        {check.locations.length > 0 && !check.anchored && (
          <Section title="In the source">
            <Excerpts harnessId={harnessId} locations={check.locations} />
          </Section>
        )}
      </div>
      {check.probes.length > 0 && (
        <Section title="Calls that we tried">
          <Probes harnessId={harnessId} probes={check.probes} />
        </Section>
      )}
      <div className="cluster muted small check-footer">
        <span>
          {check.id} · {check.severity} severity · weight {check.weight}
        </span>
        <Link href={links.explain(check.id)}>How it is judged</Link>
        <Link href={links.harnessCheck(harnessId, check.id)}>Link to this check</Link>
      </div>
    </>
  );
}

interface CheckRowProps extends CheckProps {
  /** Whether to tag it so, in a list that mixes both kinds. */
  inherited?: boolean;
  named?: boolean;
  startsOpen?: boolean;
}

export function CheckRow({ subject, check, inherited = false, ...opening }: CheckRowProps): ReactElement {
  return (
    <Disclosure summary={<CheckSummary check={check} inherited={inherited} />} {...opening}>
      <CheckDetail subject={subject} check={check} />
    </Disclosure>
  );
}
