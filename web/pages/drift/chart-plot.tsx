import type { KeyboardEvent, MouseEvent, ReactElement } from 'react';
import type { Direction, ScoreSample } from '../../../core/model/drift';
import { DIRECTION_LOOKS } from '../../ui/looks';
import { type Spot, scoreTicks, stepPaths, timeTicks } from './chart-scale';
import { useWidth } from './use-width';

const [HEIGHT, TOP, BOTTOM, LEFT, RIGHT_MARGIN] = [184, 10, 160, 34, 8];
const ROOM_PER_TICK = 90;
const HALF_A_LABEL = 20;
const SHORTEST_SPAN = 1000;
/** With less room for each, markers would hide the line. */
const ROOM_PER_MARKER = 8;
const MARKERS: Readonly<Record<Direction, string>> = {
  weaker: 'm-4.5-3.5h9l-4.5 8z',
  stronger: 'm-4.5 3.5h9l-4.5-8z',
  neutral: '',
};

/** A score also moves when a harness joins the mean or a new release regrades it, and neither is drift. */
function directionOf(sample: ScoreSample, before: ScoreSample | undefined): Direction {
  if (!before || sample.is_regraded || sample.harness_count !== before.harness_count) return 'neutral';
  const change = (sample.score ?? 0) - (before.score ?? 0);
  return change < 0 ? 'weaker' : change > 0 ? 'stronger' : 'neutral';
}

interface ChartPlotProps {
  samples: readonly ScoreSample[];
  /** The place of the sample being read, and that sample in words. */
  place: number;
  reading: string;
  onMove: (place: number) => void;
  onOpen: (place: number) => void;
}

/** To the keyboard and to screen readers it is a slider over the samples. */
export function ChartPlot({ samples, place, reading, onMove, onOpen }: ChartPlotProps): ReactElement {
  const [frame, width] = useWidth<HTMLDivElement>();
  const right = Math.max(width - RIGHT_MARGIN, LEFT + 1);
  const times = samples.map(({ at }) => Date.parse(at));
  const start = Math.min(...times);
  const end = Math.max(Date.now(), start + SHORTEST_SPAN, ...times);
  const levels = scoreTicks(samples.flatMap(({ score }) => (score === null ? [] : score * 100)));
  const [low, high] = [Math.min(...levels), Math.max(...levels)];
  const x = (at: number): number => LEFT + ((at - start) / (end - start)) * (right - LEFT);
  const y = (level: number): number => BOTTOM - ((level - low) / (high - low)) * (BOTTOM - TOP);
  const spots = samples.map(
    ({ at, score }): Spot => ({ x: x(Date.parse(at)), y: score === null ? null : y(score * 100) }),
  );
  const { line, area } = stepPaths(spots, right, BOTTOM);
  const markers = (direction: Direction): string =>
    samples
      .map((sample, at) =>
        directionOf(sample, samples[at - 1]) === direction
          ? `M${spots[at]?.x} ${spots[at]?.y ?? BOTTOM}${MARKERS[direction]}`
          : '',
      )
      .join('');
  const cursor = spots[place];

  function nearest({ clientX, currentTarget }: MouseEvent): number {
    const distances = spots.map((spot) => Math.abs(spot.x - (clientX - currentTarget.getBoundingClientRect().left)));
    return distances.lastIndexOf(Math.min(...distances));
  }

  function press(event: KeyboardEvent): void {
    if (event.key === 'Enter') onOpen(place);
    const last = samples.length - 1;
    const next = {
      ArrowLeft: place - 1,
      ArrowDown: place - 1,
      ArrowRight: place + 1,
      ArrowUp: place + 1,
      Home: 0,
      End: last,
    }[event.key];
    if (next === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    onMove(Math.min(last, Math.max(0, next)));
  }

  return (
    <div
      ref={frame}
      className="chart-plot"
      role="slider"
      tabIndex={0}
      aria-label="Point in time"
      aria-valuemin={1}
      aria-valuemax={samples.length}
      aria-valuenow={place + 1}
      aria-valuetext={reading}
      onKeyDown={press}
      onPointerMove={(event) => onMove(nearest(event))}
      onClick={(event) => onOpen(nearest(event))}
    >
      <svg width="100%" height={HEIGHT} aria-hidden="true">
        {levels.map((level) => (
          <g key={level}>
            <path className="chart-grid" d={`M${LEFT} ${y(level)}H${right}`} />
            <text x={LEFT - 12} y={y(level) + 4} textAnchor="end">
              {level}
            </text>
          </g>
        ))}
        {timeTicks(start, end, Math.max(3, width / ROOM_PER_TICK))
          .filter(({ at }) => x(at) + HALF_A_LABEL <= width)
          .map(({ at, label }) => (
            <g key={at}>
              <path className="chart-grid" d={`M${x(at)} ${BOTTOM}v5`} />
              <text x={x(at)} y={HEIGHT - 5} textAnchor="middle">
                {label}
              </text>
            </g>
          ))}
        <path className="chart-area" d={area} />
        <path className="chart-line" d={line} />
        {cursor && <path className="chart-cursor" d={`M${cursor.x} ${TOP}V${BOTTOM}`} />}
        {cursor && <circle className="chart-dot" cx={cursor.x} cy={cursor.y ?? BOTTOM} r={7} />}
        {samples.length * ROOM_PER_MARKER <= width &&
          (['stronger', 'weaker'] as const).map((direction) => (
            <path
              key={direction}
              className={`chart-marker tone-${DIRECTION_LOOKS[direction].tone}`}
              d={markers(direction)}
            />
          ))}
      </svg>
    </div>
  );
}
