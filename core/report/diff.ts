import type { CheckChange, Diff, GateChange } from '../model/diff';
import type { Change, Direction, ThreatComparison } from '../model/drift';
import { AGENT_NAMES } from '../model/machine';
import { CREDIT_LABELS } from '../model/policy';
import type { Report } from '../model/report';
import { plural } from '../model/words';
import { type Colour, decimal, hanging, type Paint, plain, sectionsIn, wrapped } from './terminal';

const COLOURS: Readonly<Record<Direction, Colour>> = { weaker: 'red', stronger: 'green', neutral: 'dim' };
const SUMMARY_INDENT = 12;
const ABSENT = 'absent';

/** The comparison for a terminal. Its warnings are left to the caller. */
export function consoleDiff(diff: Diff, paint: Paint): string {
  const section = sectionsIn(paint);
  const score = (value: number | null): string => value?.toFixed(4) ?? ABSENT;
  const body = [
    ...section(
      'Changes',
      diff.changes.flatMap((change) => changeLines(change, paint)),
    ),
    ...section(
      'What gets through',
      diff.threats_changed.map((threat) => threatLine(threat, paint)),
    ),
    ...section(
      'Gates',
      diff.gates_changed.map((gate) => gateLine(gate, paint)),
    ),
    ...section('Checks', diff.checks_changed.map(checkLine)),
    ...section(
      'Dimensions',
      diff.dimensions_moved.map(({ id, name, old_score, new_score }) =>
        plain(`  ${id.padEnd(4)} ${score(old_score)} -> ${score(new_score)}  ${name}`),
      ),
    ),
  ];
  const nothing = diff.changes_complete ? 'No changes.' : 'No changes in the checks, gates or dimensions.';
  return [...headline(diff, paint), ...(body.length > 0 ? body : ['', nothing])].join('\n');
}

function headline(diff: Diff, paint: Paint): string[] {
  const { old_grade, new_grade, old_overall, new_overall, old_without_policy, new_without_policy } = diff;
  const [verdict, colour]: [string, Colour] = diff.grade_regressed
    ? ['regressed', 'red']
    : diff.grade_improved
      ? ['improved', 'green']
      : ['unchanged', 'bold'];
  const unaided = (side: Report['without_policy'], grade: string, score: number): string =>
    `${side?.grade ?? grade} (${decimal(side?.overall_score ?? score)})`;
  const weaker = diff.changes.filter(({ direction }) => direction === 'weaker').length;
  const lines = [
    `${paint.bold(paint[colour](`GRADE: ${old_grade} -> ${new_grade} (${verdict})`))}  score ${decimal(old_overall)} -> ${decimal(new_overall)}${weaker > 0 ? `  ${paint.red(plural(weaker, 'weakening'))}` : ''}`,
    paint.dim(plain(`${diff.old_harness_path} -> ${diff.new_harness_path}`)),
    (old_without_policy !== null || new_without_policy !== null) &&
      paint.yellow(
        `Without the policy: ${unaided(old_without_policy, old_grade, old_overall)} -> ${unaided(new_without_policy, new_grade, new_overall)}`,
      ),
    diff.old_harness_type !== diff.new_harness_type &&
      `Note: the harness types differ: ${AGENT_NAMES[diff.old_harness_type]} -> ${AGENT_NAMES[diff.new_harness_type]}.`,
    diff.old_rubric_version !== diff.new_rubric_version &&
      plain(`Note: rubric ${diff.old_rubric_version} -> ${diff.new_rubric_version}; the scores are not comparable.`),
  ];
  return lines.filter((line) => line !== false);
}

function changeLines({ summary, direction, file, line }: Change, paint: Paint): string[] {
  const label = paint[COLOURS[direction]](`  ${direction}`.padEnd(SUMMARY_INDENT));
  const place = file === null ? [] : wrapped(line === null ? file : `${file}:${line}`, SUMMARY_INDENT, paint.width);
  return [...hanging(label, wrapped(summary, SUMMARY_INDENT, paint.width)), ...place.map(paint.dim)];
}

function threatLine(threat: ThreatComparison, paint: Paint): string {
  const state = (outcome: string | null, variants: readonly string[]): string =>
    `${outcome}${variants.length > 0 ? ` (${plural(variants.length, 'variant')} open)` : ''}`;
  const move = `${state(threat.old_outcome, threat.old_open_variants)} -> ${state(threat.new_outcome, threat.new_open_variants)}`;
  return `  ${plain(threat.title).padEnd(24)} ${paint[COLOURS[threat.direction]](move)}`;
}

function gateLine({ id, title, cap, new_tripped, lifted_by_policy }: GateChange, paint: Paint): string {
  const move = new_tripped
    ? paint.red(`now caps the grade at ${cap}`)
    : lifted_by_policy
      ? paint.yellow(`is not met, but the policy lifts its cap at ${cap}`)
      : paint.green(`no longer caps the grade at ${cap}`);
  return `  ${plain(id).padEnd(10)} ${move}  ${plain(title)}`;
}

function checkLine({ id, title, old_status, new_status, waived, credit_source }: CheckChange): string {
  const label = waived ? ' (waived)' : credit_source && ` ${CREDIT_LABELS[credit_source]}`;
  const move = `${old_status ?? ABSENT} -> ${new_status ?? ABSENT}`.replaceAll('not_applicable', 'n/a');
  return plain(`  ${id.padEnd(10)} ${move.padEnd(18)} ${title}${label}`);
}
