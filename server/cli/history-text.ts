import type { Change, Direction, DriftEvent, GradeMove } from '../../core/model/drift';
import { AGENT_NAMES } from '../../core/model/machine';
import { listOf, plural } from '../../core/model/words';
import { type Colour, decimal, type Paint, plain, wrapped } from '../../core/report/terminal';

const COLOURS: Readonly<Record<Direction, Colour>> = { weaker: 'red', stronger: 'green', neutral: 'dim' };
const SUMMARY_INDENT = 12;
const SHORT_HASH = 7;
const MOST_NAMED = 5;

export function consoleHistory(events: readonly DriftEvent[], since: string | undefined, paint: Paint): string {
  if (events.length === 0) {
    const period = since === undefined ? '' : /^\d+[a-z]$/.test(since) ? ` in the last ${since}` : ` since ${since}`;
    return `No changes are recorded${plain(period)}. Each run of "history" looks for new ones, and "serve" sees them as they happen.`;
  }
  const weaker = events.filter(({ direction }) => direction === 'weaker');
  const unreviewed = weaker.filter(({ review }) => !review).length;
  const total = `${plural(events.length, 'event')}, ${weaker.length} weaker${unreviewed > 0 ? ` (${unreviewed} not reviewed)` : ''}.`;
  return [...events.map((event) => eventLines(event, paint).join('\n')), total].join('\n\n');
}

function eventLines(event: DriftEvent, paint: Paint): string[] {
  const { at, path, harness_type, changes, commit, author, commit_subject, count, undone, reached, review } = event;
  const projects = reached.slice(0, MOST_NAMED).map((project) => `${project.path} (${gradeMove(project)})`);
  const unnamed = event.reached_count - projects.length;
  const remarks = [
    commit && `commit ${commit.slice(0, SHORT_HASH)} by ${author}: ${commit_subject}`,
    count > 1 && `${count} times since ${localTime(event.first_at)}`,
    undone && `taken back ${plural(undone.count, 'time')}; ${undone.is_current ? 'not in force now' : 'in force now'}`,
    projects.length > 0 && `reached ${listOf(unnamed > 0 ? [...projects, `${unnamed} more`] : projects)}`,
    review && `reviewed ${localTime(review.at)}${review.note && `: ${review.note}`}`,
  ];
  return [
    `${localTime(at)}  ${paint.bold(plain(path))}  ${AGENT_NAMES[harness_type]}  ${gradeMove(event)}`,
    ...changes.flatMap((change) => changeLines(change, paint)),
    ...remarks.flatMap((remark) => (remark ? wrapped(remark, 2).map(paint.dim) : [])),
  ];
}

function changeLines({ summary, direction }: Change, paint: Paint): string[] {
  const [first = '', ...rest] = wrapped(summary, SUMMARY_INDENT);
  return [paint[COLOURS[direction]](`  ${direction}`.padEnd(SUMMARY_INDENT)) + first.trimStart(), ...rest];
}

function gradeMove({ old_grade, new_grade, old_score, new_score }: GradeMove): string {
  const standing = (grade: string | null, score: number | null): string =>
    grade === null || score === null ? 'no grade' : `${grade} ${decimal(score)}`;
  return `${standing(old_grade, old_score)} -> ${standing(new_grade, new_score)}`;
}

function localTime(iso: string): string {
  const time = new Date(iso);
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace('T', ' ');
}
