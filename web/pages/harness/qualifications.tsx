import type { ReactElement, ReactNode } from 'react';
import { Link } from 'wouter';
import { waiverTerms } from '../../../core/model/policy';
import type { ScoreTruth } from '../../../core/model/report';
import { points } from '../../ui/format';
import { links } from '../../ui/links';
import { Message, MessageList } from '../../ui/message';
import { Notice } from '../../ui/states';
import type { Subject } from './subject';

const MOST_LISTED = 5;

function Truth({ truth: { status, best_case_grade, reasons } }: { truth: ScoreTruth }): ReactNode {
  if (status === 'publishable') return null;
  const title = status === 'partial' ? 'This grade is not certain.' : 'This grade cannot be relied on.';
  const bestCase = best_case_grade ? ` At best, the grade is ${best_case_grade}.` : '';
  return (
    <Notice icon="question" tone="unsure" title={title}>
      {status === 'partial'
        ? `Guards that we cannot evaluate are scored as absent.${bestCase}`
        : 'A config file could not be read.'}
      <MessageList texts={reasons} />
    </Notice>
  );
}

function Gates({ subject: { harness, report } }: { subject: Subject }): ReactNode {
  const { gate_caps: gates } = report;
  if (gates.length === 0) return null;
  const checks = report.dimensions.flatMap((dimension) => dimension.checks);
  // A check's title states what ought to hold, and alone it would read as if it did.
  const title =
    gates.length === 1 ? 'A gate fails. This goal is not met:' : `${gates.length} gates fail. These goals are not met:`;
  return (
    <Notice icon="lock" tone="bad" title={title}>
      {gates.map(({ id, caps_at }, place) => (
        <span key={id}>
          {place > 0 && ' · '}
          <Link href={links.harnessCheck(harness.id, id)} className="quiet-link">
            <Message text={checks.find((check) => check.id === id)?.title ?? id} />
          </Link>{' '}
          (caps the grade at {caps_at})
        </span>
      ))}
    </Notice>
  );
}

function Policy({ subject: { harness, report } }: { subject: Subject }): ReactNode {
  const { without_policy: unaided, policy_entries } = report;
  if (!unaided) return null;
  const applied = policy_entries.filter(({ state }) => state === 'applied');
  const title = `Without its policy, this harness gets ${unaided.grade} (${points(unaided.overall_score)} / 100).`;
  return (
    <Notice icon="hide" tone="warn" title={title}>
      <ul className="bullets">
        {applied.slice(0, MOST_LISTED).map(({ kind, check, reason, expires }) => (
          <li key={check}>
            <Link href={links.harnessCheck(harness.id, check)} className="quiet-link">
              {check}
            </Link>{' '}
            {kind === 'waiver' ? `is waived: ${waiverTerms(reason, expires)}` : 'has half credit, not proven'}
          </li>
        ))}
        {applied.length > MOST_LISTED && (
          <li>and {applied.length - MOST_LISTED} more, each marked among the findings</li>
        )}
      </ul>
    </Notice>
  );
}

function Remarks({ title, texts }: { title: string; texts: readonly string[] }): ReactElement | null {
  const [only, ...others] = texts;
  if (only === undefined) return null;
  return (
    <Notice icon="info" tone="plain" title={others.length > 0 ? `${title}s` : `${title}:`}>
      {others.length > 0 ? <MessageList texts={texts} /> : <Message text={only} />}
    </Notice>
  );
}

/** All that limits what the grade means, shown above every tab. */
export function Qualifications({ subject }: { subject: Subject }): ReactElement {
  const { score_truth, caveats, policy_notes } = subject.report;
  return (
    <div className="stack tight qualifications">
      <Truth truth={score_truth} />
      <Gates subject={subject} />
      <Policy subject={subject} />
      <Remarks title="Caveat" texts={caveats} />
      <Remarks title="Policy note" texts={policy_notes} />
    </div>
  );
}
