import type { ReactElement } from 'react';
import type { TryRequest } from '../../../core/model/api';
import type { Answer, Step } from '../../../core/model/decision';
import { useAnswer } from '../../api/queries';
import { hasStatus } from '../../api/request';
import { Card } from '../../ui/card';
import { capitalised } from '../../ui/format';
import { Icon } from '../../ui/icon';
import { EXPOSURE_LOOKS, type Look } from '../../ui/looks';
import { Glyph, Tag } from '../../ui/marks';
import { Message } from '../../ui/message';
import { Excerpts, LocationLink, locationOf } from '../../ui/source';
import { Loaded, Notice } from '../../ui/states';

/** Colours follow the outcomes elsewhere: a refusal protects, and an allowance lets through. */
const VERDICT_LOOKS: Readonly<Record<Step['verdict'], Look>> = {
  allow: { label: 'Allows', icon: 'failed', tone: 'bad' },
  ask: { label: 'Asks', icon: 'caution', tone: 'warn' },
  classifier: { label: 'Left to the classifier', icon: 'caution', tone: 'warn' },
  deny: { label: 'Denies', icon: 'passed', tone: 'good' },
  pass: { label: 'No say', icon: 'dash', tone: 'plain' },
  unknown: { label: 'Unknown', icon: 'question', tone: 'unsure' },
  error: { label: 'Error', icon: 'broken', tone: 'bad' },
};

const DECISIONS: Readonly<Record<Answer['decision'], string>> = {
  allow: 'The call runs and nobody is asked.',
  ask: 'A person is asked first.',
  classifier: "The agent's classifier decides. No rule of yours does.",
  deny: 'The call is refused.',
  unknown: EXPOSURE_LOOKS.undecided.meaning,
  error: 'The agent would not start with this configuration.',
};

function sentenceFor({ outcome, permission, decision }: Answer): string {
  if (decision === 'error') return DECISIONS.error;
  if (outcome === 'prompted' || outcome === 'undecided') return EXPOSURE_LOOKS[outcome].meaning;
  return decision === 'deny' && permission !== 'deny' ? 'The sandbox stops its effect.' : DECISIONS[decision];
}

function Verdict({ answer }: { answer: Answer }): ReactElement {
  const { label, icon, tone } = answer.decision === 'error' ? VERDICT_LOOKS.error : EXPOSURE_LOOKS[answer.outcome];
  const stages = [
    ['Hooks', answer.hooks],
    ['Permission', answer.permission],
    ['Decision', answer.decision],
  ];
  return (
    <div className={`verdict tone-${tone}`} role="status">
      <Icon name={icon} size={32} />
      <div className="verdict-text">
        <h2>{label}</h2>
        <p>{sentenceFor(answer)}</p>
      </div>
      <dl className="stages">
        {stages.map(([stage, word]) => (
          <div key={stage}>
            <dt className="eyebrow">{stage}</dt>
            <dd>
              <code>{word}</code>
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

function StepItem({ harnessId, step }: { harnessId: string; step: Step }): ReactElement {
  const look = VERDICT_LOOKS[step.verdict];
  const at = locationOf(step);
  return (
    <li className="step">
      <Glyph look={look} />
      <div className="stack tight">
        <div>
          <div className="cluster">
            <strong>{capitalised(step.layer)}</strong>
            <span className={`toned tone-${look.tone}`}>{look.label}</span>
            {step.deciding && (
              <Tag tone="info">{step.verdict === 'unknown' ? 'It depends on this' : 'This decided'}</Tag>
            )}
          </div>
          <p className={step.deciding ? '' : 'muted'}>
            <Message text={step.summary} /> {at && !step.deciding && <LocationLink harnessId={harnessId} at={at} />}
          </p>
        </div>
        {at && step.deciding && <Excerpts harnessId={harnessId} locations={[at]} />}
      </div>
    </li>
  );
}

export function Decision({ harnessId, attempt }: { harnessId: string; attempt: TryRequest }): ReactElement {
  const query = useAnswer(harnessId, attempt);
  if (query.error && hasStatus(query.error, 400))
    return (
      <div role="alert">
        <Notice icon="caution" tone="warn" title="This cannot be decided.">
          <Message text={capitalised(query.error.message)} />
        </Notice>
      </div>
    );
  return (
    <Loaded query={query} height={240}>
      {(answer) => (
        <>
          <Verdict answer={answer} />
          <Card title="Step by step" aside={<code>{attempt.call}</code>}>
            <ol className="card-body steps">
              {[...answer.steps.entries()].map(([place, step]) => (
                <StepItem key={place} harnessId={harnessId} step={step} />
              ))}
            </ol>
          </Card>
        </>
      )}
    </Loaded>
  );
}
