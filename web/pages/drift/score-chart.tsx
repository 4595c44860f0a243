import './chart.css';
import { type ReactElement, useState } from 'react';
import { Link, useLocation } from 'wouter';
import type { ScoreSample } from '../../../core/model/drift';
import { useSeries } from '../../api/drift';
import { Card } from '../../ui/card';
import { count, harnessCount, points } from '../../ui/format';
import { links } from '../../ui/links';
import { GradeBadge } from '../../ui/scores';
import { EmptyState, Loaded } from '../../ui/states';
import { dayAndClock } from '../../ui/time';
import { useParameters } from '../../ui/use-parameters';
import { ChartPlot } from './chart-plot';

const ARRIVAL_GAP_MILLISECONDS = 60_000;

/** Harnesses that are found together join the mean one by one, and its swings meanwhile mean nothing. */
function withArrivalsMerged(samples: readonly ScoreSample[]): ScoreSample[] {
  return samples.filter(({ at, harness_count }, place) => {
    const next = samples[place + 1];
    if (!next || Date.parse(next.at) - Date.parse(at) > ARRIVAL_GAP_MILLISECONDS) return true;
    return harness_count <= (samples[place - 1]?.harness_count ?? 0) || next.harness_count <= harness_count;
  });
}

function remarkOn(sample: ScoreSample, before: ScoreSample | undefined): string {
  const isMean = sample.point === null && sample.score !== null;
  const change =
    sample.score === null || typeof before?.score !== 'number' ? 0 : points(sample.score) - points(before.score);
  const joined = isMean && before ? sample.harness_count - before.harness_count : 0;
  return [
    dayAndClock(sample.at),
    isMean && `mean of ${harnessCount(sample.harness_count)}`,
    joined !== 0 && `${count(Math.abs(joined))} ${joined > 0 ? 'joined' : 'left'}`,
    change !== 0 && `${change < 0 ? 'down' : 'up'} ${Math.abs(change)}`,
    sample.is_regraded && 'regraded by another release, which is not drift',
  ]
    .filter(Boolean)
    .join(' · ');
}

function Chart({ samples }: { samples: readonly ScoreSample[] }): ReactElement {
  const [, navigate] = useLocation();
  const [chosenPlace, setChosenPlace] = useState<number>();
  const place = Math.min(chosenPlace ?? samples.length, samples.length - 1);
  const sample = samples[place];
  if (!sample || samples.every(({ score }) => score === null))
    return (
      <EmptyState icon="history" title="No score on record">
        <p>The line starts with the first grade.</p>
      </EmptyState>
    );
  const score = sample.score === null ? 'No grade' : points(sample.score);
  const remark = remarkOn(sample, samples[place - 1]);

  function comparisonAt(at: number): string | undefined {
    const [from, to] = [samples[at - 1]?.point, samples[at]?.point];
    return from && to ? links.compare(from, to) : undefined;
  }

  function open(at: number): void {
    const address = comparisonAt(at);
    if (address) navigate(address);
    else setChosenPlace(at);
  }

  const comparison = comparisonAt(place);
  return (
    <div className="card-body">
      <div className="chart-reading">
        {sample.grade && <GradeBadge grade={sample.grade} />}
        <strong className="number">{score}</strong>
        <span className="muted number grow">{remark}</span>
        {comparison && <Link href={comparison}>See this change</Link>}
      </div>
      <ChartPlot
        samples={samples}
        place={place}
        reading={`${sample.grade ? `Grade ${sample.grade}, score ` : ''}${score} · ${remark}`}
        onMove={setChosenPlace}
        onOpen={open}
      />
    </div>
  );
}

/** Without a harness it is the fleet's. */
export function ScoreChart({ harnessId }: { harnessId?: string }): ReactElement {
  const { since } = useParameters();
  return (
    <Card
      title={harnessId ? 'Score over time' : 'Mean score over time'}
      aside={<span className="wide-only">Point at the line, or use the arrow keys</span>}
      className="chart-card"
    >
      <Loaded query={useSeries(harnessId, since)} height={236}>
        {({ samples }) => <Chart key={since} samples={withArrivalsMerged(samples)} />}
      </Loaded>
    </Card>
  );
}
