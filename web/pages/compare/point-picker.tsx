import { type ReactElement, useMemo, useState } from 'react';
import type { LiveFleet } from '../../../core/model/api';
import type { Point } from '../../../core/model/drift';
import { usePoints } from '../../api/drift';
import { Card } from '../../ui/card';
import { ORIGINS, PointGrade, PointOrigin, shortHash } from '../../ui/drift-marks';
import { points } from '../../ui/format';
import { harnessOptions } from '../../ui/harness-options';
import { type Option, Select } from '../../ui/select';
import { Failure } from '../../ui/states';
import { dayAndClock } from '../../ui/time';

function optionFor({ id, at, grade, score, origin, commit }: Point): Option {
  const standing = score === null ? 'no grade' : `${grade} ${points(score)}`;
  const source = commit && origin !== 'regraded' ? `${shortHash(commit.hash)} ${commit.subject}` : ORIGINS[origin];
  return [String(id), `${dayAndClock(at)} · ${standing} · ${source}`];
}

interface PointPickerProps {
  side: 'Before' | 'After';
  fleet: LiveFleet;
  point: Point;
  onChange: (pointId: string) => void;
}

/** Chooses one side of a comparison, from any harness. */
export function PointPicker({ side, fleet: { harnesses }, point, onChange }: PointPickerProps): ReactElement {
  const [harnessId, setHarnessId] = useState(point.harness_id);
  const own = usePoints(point.harness_id).data;
  const { data: list, error } = usePoints(harnessId);
  const owners = useMemo(() => harnessOptions(harnesses, own), [harnesses, own]);
  const isChosen = harnessId === point.harness_id;
  const listed = list?.points ?? [];
  const extra: Option[] = !isChosen
    ? [['', 'Choose a point']]
    : listed.some(({ id }) => id === point.id)
      ? []
      : [optionFor(point)];
  return (
    <Card title={side}>
      <div className="card-body stack tight">
        <Select label={`Harness ${side.toLowerCase()}`} value={harnessId} options={owners} onChange={setHarnessId} />
        <Select
          label={`Point ${side.toLowerCase()}`}
          value={isChosen ? String(point.id) : ''}
          options={[...extra, ...listed.map(optionFor)]}
          onChange={onChange}
        />
        <div className="picked">
          {isChosen ? (
            <>
              <PointGrade {...point} />
              <PointOrigin point={point} />
            </>
          ) : (
            <span className="muted small">The last comparison stays below until you choose a point.</span>
          )}
        </div>
        <Failure error={error} />
      </div>
    </Card>
  );
}
