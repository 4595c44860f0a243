import './compare.css';
import type { ReactElement, ReactNode } from 'react';
import type { Change, Comparison, DriftEvent } from '../../../core/model/drift';
import { Card } from '../../ui/card';
import { ChangeList } from '../../ui/drift-marks';
import { FileDiffView } from '../../ui/file-diff';
import { links } from '../../ui/links';
import { Message } from '../../ui/message';
import { Notes, Notice } from '../../ui/states';
import { ChecksCompared, ThreatsCompared } from './side-by-side';

export function ChangesCard({ changes, aside }: { changes: readonly Change[]; aside?: ReactNode }): ReactElement {
  return (
    <Card title="What changed" aside={aside}>
      {changes.length === 0 ? (
        <p className="card-body muted">No rule, setting or hook differs.</p>
      ) : (
        <ChangeList changes={changes} placed />
      )}
    </Card>
  );
}

/** The files, threats and checks of two points, side by side. `event` is the one that led from one to the other. */
export function Differences({ comparison, event }: { comparison: Comparison; event?: DriftEvent }): ReactElement {
  const { to, from_failure, to_failure, caveats, files } = comparison;
  const weakening = (event ?? comparison).changes.filter(({ direction }) => direction === 'weaker');
  const isWeakened = (file: string): boolean =>
    weakening.some((change) => change.file === file || change.file === null);
  const weakenedFirst = files.toSorted((one, other) => Number(isWeakened(other.file)) - Number(isWeakened(one.file)));
  return (
    <>
      <Notes texts={caveats} />
      {Object.entries({ before: from_failure, after: to_failure }).map(
        ([side, failure]) =>
          failure && (
            <Notice key={side} icon="caution" tone="warn" title={`No grade ${side}:`}>
              <Message text={failure} />
            </Notice>
          ),
      )}
      <Card title="Files" aside="Secrets are redacted">
        <div className="card-body stack">
          {files.length === 0 && <p className="muted">No file differs.</p>}
          {weakenedFirst.map((diff) => (
            <FileDiffView
              key={diff.file}
              diff={diff}
              lastGood={
                diff.status !== 'added' && isWeakened(diff.file)
                  ? links.lastGood(to.harness_id, diff.file, event?.id)
                  : undefined
              }
            />
          ))}
        </div>
      </Card>
      <ThreatsCompared threats={comparison.threats} />
      <ChecksCompared checks={comparison.checks} />
    </>
  );
}
