import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { CheckResult } from '../../../core/model/report';
import { usePlan } from '../../api/queries';
import { links } from '../../ui/links';
import { Message } from '../../ui/message';
import { Remedy } from '../../ui/remedy';
import { Failure, Skeleton } from '../../ui/states';
import type { Subject } from '../harness/subject';
import { PatchView } from './patch-view';
import { FixFacts, Steps } from './plan-parts';

export function CheckFix({ subject, check }: { subject: Subject; check: CheckResult }): ReactElement {
  const { id } = subject.harness;
  const { data: plan, error } = usePlan(id, [check.id]);
  if (!plan || error)
    return (
      <>
        <Remedy remediation={check.remediation} snippet={error && check.snippet} />
        {error ? <Failure error={error} /> : <Skeleton height={120} />}
      </>
    );
  const left = plan.remaining.find((shortfall) => shortfall.check === check.id);
  const steps = [...plan.steps, ...(left?.steps ?? [])].filter(({ text }) => text !== check.remediation);
  const isProven = plan.fixes.length > 0;
  return (
    <>
      <Remedy remediation={check.remediation} snippet={null} />
      {plan.fixes.map((fix) => (
        <div key={fix.summary}>
          <strong>
            <Message text={fix.summary} />
          </strong>
          <FixFacts fix={fix} />
        </div>
      ))}
      {isProven && <PatchView plan={plan} />}
      {left && (
        <p className="muted small">
          {isProven ? 'It still falls short after this patch.' : 'We offer no patch.'} <Message text={left.reason} />
        </p>
      )}
      <Steps harnessId={id} steps={steps} />
      {isProven && (
        <Link className="small" href={links.harnessTab(id, 'fixes')}>
          Choose fixes and download a patch
        </Link>
      )}
    </>
  );
}
