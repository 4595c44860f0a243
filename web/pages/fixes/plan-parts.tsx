import './fixes.css';
import type { ReactElement, ReactNode } from 'react';
import type { ManualStep, Plan, PlannedFix } from '../../../core/model/fix';
import { code, listOf } from '../../../core/model/words';
import { PointGrade } from '../../ui/drift-marks';
import { points } from '../../ui/format';
import { Message } from '../../ui/message';
import { LocationLink } from '../../ui/source';

const MOST_NAMED = 3;

export function FixFacts({ fix }: { fix: PlannedFix }): ReactElement {
  const facts = {
    Stops: listOf(fix.stops.map(code), MOST_NAMED),
    Costs: fix.cost ?? 'Nothing in everyday work.',
    'Now asks': listOf(fix.now_asks.map(code)),
  };
  return (
    <dl className="fix-facts small">
      {Object.entries(facts).map(
        ([label, text]) =>
          text && (
            <div key={label}>
              <dt className="muted">{label}</dt>
              <dd>
                <Message text={text} />
              </dd>
            </div>
          ),
      )}
    </dl>
  );
}

export function GradeChange({ plan: { before, after, before_trust } }: { plan: Plan }): ReactElement {
  return (
    <div className="stack tight">
      <div className="cluster grade-change">
        <PointGrade grade={before?.grade ?? null} score={before?.overall_score ?? null} />
        <span className="muted">becomes</span>
        <PointGrade grade={after.grade} score={after.overall_score} />
      </div>
      {before_trust && (
        <p className="muted small">
          Until you trust it in Codex, it gets {before_trust.grade} ({points(before_trust.overall_score)}).
        </p>
      )}
    </div>
  );
}

export function Steps({ harnessId, steps }: { harnessId: string; steps: readonly ManualStep[] }): ReactNode {
  if (steps.length === 0) return null;
  return (
    <ul className="bullets small">
      {steps.map(({ text, at }) => (
        <li key={`${text}${at?.file}${at?.line}`}>
          <Message text={text} /> {at && <LocationLink harnessId={harnessId} at={at} />}
        </li>
      ))}
    </ul>
  );
}
