import './fixes.css';
import { type ReactElement, type ReactNode, useEffect, useState } from 'react';
import { Link } from 'wouter';
import type { Plan, PlannedFix, Shortfall } from '../../../core/model/fix';
import { usePlan } from '../../api/queries';
import { Card, Section } from '../../ui/card';
import { harnessName } from '../../ui/format';
import { links } from '../../ui/links';
import { CHECK_LOOKS } from '../../ui/looks';
import { Glyph, Tag } from '../../ui/marks';
import { Message } from '../../ui/message';
import { EmptyState, Loaded, Notice } from '../../ui/states';
import type { Subject } from '../harness/subject';
import { PatchDownload, PatchView } from './patch-view';
import { FixFacts, GradeChange, Steps } from './plan-parts';

/** Each choice is proven anew, so a run of clicks counts as one. */
const SETTLE_MILLISECONDS = 250;

const NO_NEED = { icon: 'passed', tone: 'good', title: 'Nothing to fix' } as const;
const NO_PATCH = { icon: 'caution', tone: 'warn', title: 'No patch can be proven for what still falls short' } as const;

function Preview({ harnessId, only }: { harnessId: string; only: readonly string[] | undefined }): ReactNode {
  const choice = only?.join(',');
  const [settled, setSettled] = useState(choice);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(choice), SETTLE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [choice]);
  const query = usePlan(harnessId, settled === choice ? only : []);
  if (only?.length === 0) return <p className="muted">Tick a fix to see the grade that it gives.</p>;
  return (
    <Loaded query={query} height={420}>
      {(plan) => (
        <>
          <GradeChange plan={plan} />
          {plan.patch === '' ? (
            <p className="muted">These fixes cannot be proven without the others.</p>
          ) : (
            <PatchDownload key={plan.patch} plan={plan} />
          )}
          {plan.steps.length > 0 && (
            <Section title="What a patch cannot do">
              <Steps harnessId={harnessId} steps={plan.steps} />
            </Section>
          )}
          {plan.patch !== '' && <PatchView plan={plan} />}
        </>
      )}
    </Loaded>
  );
}

interface ChoiceProps {
  fixes: readonly PlannedFix[];
  check: string;
  isTicked: boolean;
  onToggle(): void;
}

function Choice({ fixes, check, isTicked, onToggle }: ChoiceProps): ReactElement {
  return (
    <li>
      <label className="fix-choice">
        <input type="checkbox" checked={isTicked} onChange={onToggle} aria-label={`${check}: ${fixes[0]?.summary}`} />
        <div className="grow stack tight">
          {fixes.map((fix) => (
            <div key={fix.summary}>
              <div className="cluster">
                <strong>
                  <Message text={fix.summary} />
                </strong>
                {fix.needs_script && <Tag>Script</Tag>}
              </div>
              <FixFacts fix={fix} />
            </div>
          ))}
        </div>
        <code className="muted wide-only small">{check}</code>
      </label>
    </li>
  );
}

function Choices({ harnessId, plan }: { harnessId: string; plan: Plan }): ReactElement {
  const [unticked, setUnticked] = useState<readonly string[]>([]);
  const checks = [...new Set(plan.fixes.map(({ check }) => check))];
  const ticked = checks.filter((check) => !unticked.includes(check));
  const hasAll = ticked.length === checks.length;
  const toggleAll = (
    <button type="button" className="text-button" onClick={() => setUnticked(hasAll ? checks : [])}>
      {hasAll ? 'Untick all' : 'Tick all'}
    </button>
  );
  return (
    <div className="fixes-columns">
      <Card title="Proven fixes" aside={toggleAll}>
        <ul>
          {checks.map((check) => (
            <Choice
              key={check}
              check={check}
              fixes={plan.fixes.filter((fix) => fix.check === check)}
              isTicked={ticked.includes(check)}
              onToggle={() =>
                setUnticked(ticked.includes(check) ? [...unticked, check] : unticked.filter((one) => one !== check))
              }
            />
          ))}
        </ul>
      </Card>
      <Card title="With the ticked fixes" aside={`${ticked.length} of ${checks.length}`} className="fixes-preview">
        <div className="card-body stack">
          <Preview harnessId={harnessId} only={hasAll ? undefined : ticked} />
        </div>
      </Card>
    </div>
  );
}

function Remaining({ harnessId, shortfalls }: { harnessId: string; shortfalls: readonly Shortfall[] }): ReactElement {
  return (
    <Card title="What remains after every fix">
      <ul>
        {shortfalls.map(({ check, title, status, reason, steps }) => (
          <li key={check} className="fix-choice">
            <Glyph look={CHECK_LOOKS[status]} />
            <div className="grow stack tight">
              <div>
                <Link href={links.harnessCheck(harnessId, check)}>
                  <Message text={title} />
                </Link>
                <p className="muted small">
                  <Message text={reason} />
                </p>
              </div>
              <Steps harnessId={harnessId} steps={steps} />
            </div>
          </li>
        ))}
      </ul>
    </Card>
  );
}

export function FixesTab({ subject: { harness, parent } }: { subject: Subject }): ReactNode {
  return (
    <Loaded query={usePlan(harness.id)} height={560}>
      {(plan) => (
        <>
          {parent && plan.fixes.some(({ check }) => harness.inherited.includes(check)) && (
            <Notice icon="inherit" tone="info" title={`Some of these gaps come from ${harnessName(parent)}.`}>
              <Link href={links.harnessTab(parent.id, 'fixes')}>Fix them there</Link> to mend all of your projects at
              once. The patch here changes only this project, for everyone who works in it.
            </Notice>
          )}
          {harness.without_policy && (
            <Notice icon="info" title="These grades leave out the policy's waivers and credits." />
          )}
          {plan.fixes.length > 0 ? (
            <Choices key={harness.id} harnessId={harness.id} plan={plan} />
          ) : (
            <EmptyState framed {...(plan.remaining.length > 0 ? NO_PATCH : NO_NEED)}>
              <Steps harnessId={harness.id} steps={plan.steps} />
            </EmptyState>
          )}
          {plan.remaining.length > 0 && <Remaining harnessId={harness.id} shortfalls={plan.remaining} />}
        </>
      )}
    </Loaded>
  );
}
