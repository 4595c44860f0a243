import './sparkline.css';
import type { ReactElement } from 'react';
import { points } from './format';

const [WIDTH, HEIGHT, MARGIN] = [60, 18, 3];
/** Keeps a move of one point from looking like a collapse. */
const SMALLEST_RANGE = 20;

function describe(values: readonly number[]): string {
  if (values.length === 0) return 'No score on record';
  if (new Set(values).size === 1) return `Score steady at ${values[0]}`;
  return `Recent scores: ${values.join(', ')}`;
}

/** Scores, oldest first, at even steps. One that never moved is a dotted line. */
export function Sparkline({ scores }: { scores: readonly number[] }): ReactElement {
  const values = scores.map(points);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const scale = (HEIGHT - 2 * MARGIN) / Math.max(high - low, SMALLEST_RANGE);
  const x = (place: number): number => 1 + (place / (values.length - 1)) * (WIDTH - 1 - MARGIN);
  const y = (value: number): number => HEIGHT / 2 - (value - (low + high) / 2) * scale;
  const last = values.at(-1) ?? 0;
  const tone = last < (values.findLast((value) => value !== last) ?? last) ? 'bad' : 'good';
  return (
    <svg className={`sparkline tone-${tone}`} width={WIDTH} height={HEIGHT} role="img" aria-label={describe(values)}>
      {high > low ? (
        <>
          <polyline points={values.map((value, place) => `${x(place)},${y(value)}`).join(' ')} />
          <circle cx={WIDTH - MARGIN} cy={y(last)} r={2.5} />
        </>
      ) : (
        <path d={`M1 ${HEIGHT / 2}H${WIDTH - 1}`} />
      )}
    </svg>
  );
}
