import './drift-marks.css';
import type { ReactElement } from 'react';
import type { Change, Commit, Direction, GradeMove, Point } from '../../core/model/drift';
import { legible, points, shortFile } from './format';
import { Icon } from './icon';
import { DIRECTION_LOOKS } from './looks';
import { Glyph, Tag } from './marks';
import { Message } from './message';
import { GradeBadge } from './scores';
import { Time } from './time';

export function DirectionTag({ direction }: { direction: Direction }): ReactElement {
  const { tone, icon, label } = DIRECTION_LOOKS[direction];
  return (
    <Tag tone={tone} icon={icon}>
      {label}
    </Tag>
  );
}

export function PointGrade({ grade, score }: Pick<Point, 'grade' | 'score'>): ReactElement {
  if (grade === null || score === null) return <span className="point-grade muted small">No grade</span>;
  return (
    <span className="point-grade">
      <GradeBadge grade={grade} />
      <strong className="number">{points(score)}</strong>
    </span>
  );
}

/** A grade that stayed is shown once. */
export function Move({ move }: { move: GradeMove }): ReactElement {
  const { old_grade, old_score, new_grade, new_score } = move;
  const stayed = old_grade === new_grade && points(old_score ?? 0) === points(new_score ?? 0);
  return (
    <span className="move">
      {stayed ? (
        <span className="muted small">{new_grade && 'still'}</span>
      ) : (
        <>
          <PointGrade grade={old_grade} score={old_score} />
          <Icon name="onward" size={13} />
          <span className="spoken">to</span>
        </>
      )}
      <PointGrade grade={new_grade} score={new_score} />
    </span>
  );
}

export function shortHash(hash: string): string {
  return hash.slice(0, 7);
}

export function CommitLine({ hash, author, subject }: Partial<Commit> & Pick<Commit, 'hash'>): ReactElement {
  return (
    <span className="commit-line">
      <Icon name="commit" size={14} />
      <bdi className="commit-author clipped">{author}</bdi>
      <code title={hash}>{shortHash(hash)}</code>
      <bdi className="clipped" title={subject}>
        {subject}
      </bdi>
    </span>
  );
}

export const ORIGINS: Readonly<Record<Point['origin'], string>> = {
  seen: 'Seen on disk',
  commit: 'From a commit',
  regraded: 'Regraded by another release',
};

export function PointOrigin({ point: { commit, origin } }: { point: Point }): ReactElement {
  return commit && origin !== 'regraded' ? (
    <CommitLine {...commit} />
  ) : (
    <span className="commit-line">{ORIGINS[origin]}</span>
  );
}

export function PointSummary({ point }: { point: Point }): ReactElement {
  return (
    <>
      <PointGrade {...point} />
      <span className="grow">
        <Time at={point.at} />
        <PointOrigin point={point} />
      </span>
    </>
  );
}

/** With `placed`, each change also names its file, line and commit. */
export function ChangeList({
  changes,
  placed = false,
}: {
  changes: readonly Change[];
  placed?: boolean;
}): ReactElement {
  const distinct = new Map(changes.map((change) => [JSON.stringify(change), change]));
  return (
    <ul className={placed ? 'changes placed' : 'changes'}>
      {[...distinct].map(([key, { summary, direction, file, line, commit }]) => (
        <li key={key}>
          <Glyph look={DIRECTION_LOOKS[direction]} />
          <span className="grow">
            <Message text={legible(summary)} />
          </span>
          {placed && file && (
            <span className="location muted" title={file}>
              {shortFile(file)}
              {line !== null && `:${line}`}
              {commit && ` · ${shortHash(commit)}`}
            </span>
          )}
        </li>
      ))}
    </ul>
  );
}
