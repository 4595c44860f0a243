import './scores.css';
import type { ReactElement, ReactNode } from 'react';
import type { FleetHarness } from '../../core/model/fleet';
import type { Grade } from '../../core/model/rubric';
import { points } from './format';
import { GRADE_TONES, type Tone } from './looks';

/** The lowest score of each shade after the first. Green starts where a B does. */
const HEAT_FLOORS = [0.2, 0.4, 0.8, 0.9];

export function heatClass(score: number): string {
  return `heat-${HEAT_FLOORS.filter((floor) => score >= floor).length}`;
}

export function scoreTone(score: number): Tone {
  return score >= 0.8 ? 'good' : score >= 0.4 ? 'warn' : 'bad';
}

export function GradeBadge({ grade, doubtful = false }: { grade: Grade; doubtful?: boolean }): ReactElement {
  return (
    <span
      className={`grade tone-${GRADE_TONES[grade]} ${doubtful ? 'doubtful' : ''}`}
      role="img"
      aria-label={`Grade ${grade}${doubtful ? ', not certain' : ''}`}
    >
      {grade}
    </span>
  );
}

function GradeRemark({ harness: { score_truth, gate_caps, grade } }: { harness: FleetHarness }): ReactNode {
  if (score_truth.status === 'insufficient')
    return (
      <span className="toned tone-unsure" title="A config file could not be read">
        file unread
      </span>
    );
  if (score_truth.status === 'partial')
    return (
      <span className="toned tone-unsure" title="Guards that we cannot evaluate could change the letter">
        {score_truth.best_case_grade ? `at best ${score_truth.best_case_grade}` : 'undecided'}
      </span>
    );
  const gate = gate_caps.find(({ caps_at }) => caps_at === grade);
  return gate && <span title={`The gate ${gate.id} fails, which caps the grade at ${grade}`}>gate fails</span>;
}

function PolicyRemark({ harness: { without_policy: unaided, grade } }: { harness: FleetHarness }): ReactNode {
  if (!unaided) return null;
  const score = points(unaided.overall_score);
  return (
    <span
      className="toned tone-warn"
      style={{ whiteSpace: 'normal' }}
      title={`Without its waivers and credits, it gets ${unaided.grade} (${score})`}
    >
      {unaided.grade === grade ? score : unaided.grade} without policy
    </span>
  );
}

/** A harness's letter and score, with whatever qualifies them. */
export function Standing({ harness }: { harness: FleetHarness }): ReactElement {
  return (
    <span className="standing">
      <GradeBadge grade={harness.grade} doubtful={harness.score_truth.status !== 'publishable'} />
      <span className="standing-text">
        <strong className="number">{points(harness.overall_score)}</strong>
        <GradeRemark harness={harness} />
        <PolicyRemark harness={harness} />
      </span>
    </span>
  );
}

export function ScoreBar({ score }: { score: number }): ReactElement {
  return (
    <span className={`score-bar tone-${scoreTone(score)}`}>
      <strong className="number">{points(score)}</strong>
      <span className="score-track">
        <span style={{ width: `${points(score)}%` }} />
      </span>
    </span>
  );
}

interface RingProps {
  score: number;
  tone: Tone;
  size: number;
  children: ReactNode;
}

export function Ring({ score, tone, size, children }: RingProps): ReactElement {
  return (
    <span className={`ring tone-${tone}`} style={{ width: size, height: size }}>
      <svg viewBox="0 0 40 40" aria-hidden="true">
        <circle className="ring-track" cx="20" cy="20" r="18" />
        {points(score) > 0 && (
          <circle
            className="ring-arc"
            cx="20"
            cy="20"
            r="18"
            pathLength={100}
            strokeDasharray={`${points(score)} 100`}
          />
        )}
      </svg>
      <span className="ring-label number">{children}</span>
    </span>
  );
}
