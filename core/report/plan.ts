import type { ManualStep, Plan, PlannedFix, Shortfall, Standing } from '../model/fix';
import { formatLocation } from '../model/location';
import { AGENT_NAMES } from '../model/machine';
import { code, listOf, plural } from '../model/words';
import { decimal, gradeColour, type Paint, plain, wrapped } from './terminal';

const MOST_NAMED = 3;
const MARGIN = 12;

export function consolePlan(plan: Plan, paint: Paint): string {
  const { before, after, before_trust, fixes, steps, remaining } = plan;
  const standing = ({ grade, overall_score }: Standing): string =>
    `${paint[gradeColour(grade)](paint.bold(grade))} ${decimal(overall_score)}`;
  const section = (title: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? ['', paint.bold(title), ...lines] : [];
  const start = before ? standing(before) : 'no grade';
  const outcome =
    fixes.length > 0
      ? `${start} → ${standing(after)} with ${fixes.length} proven ${fixes.length === 1 ? 'fix' : 'fixes'}`
      : `${start}: nothing to add`;
  const byChoice = remaining.filter(({ steps }) => steps.length === 0);
  const reasons = [...new Set(byChoice.map(({ reason }) => reason))];
  return [
    `${paint.bold(plain(plan.harness_path))}  ${paint.dim(`${AGENT_NAMES[plan.harness_type]}, ${plan.scope} harness`)}`,
    outcome,
    ...(before_trust ? [`${standing(before_trust)} until you trust the hooks in Codex, ${standing(after)} after`] : []),
    ...section(
      'Fixes, each with the grade after it',
      fixes.flatMap((fix) => fixLines(fix, standing(fix), paint)),
    ),
    ...section(
      'What a patch cannot do',
      steps.flatMap((step) => stepLines(step, 2)),
    ),
    ...section(`What remains: ${plural(remaining.length, 'check')}`, [
      ...remaining.filter((one) => !byChoice.includes(one)).flatMap((one) => shortfallLines(one, paint)),
      ...reasons.flatMap((reason) =>
        wrapped(
          `${byChoice
            .filter((one) => one.reason === reason)
            .map(({ check }) => check)
            .join(', ')}: ${reason}`,
          2,
        ),
      ),
    ]),
  ].join('\n');
}

function fixLines(fix: PlannedFix, standing: string, paint: Paint): string[] {
  const detail = (label: string, text: string | null): string[] =>
    text ? wrapped(`${label} ${text}`, MARGIN).map((line) => line.replace(label, paint.dim(label))) : [];
  const [first = '', ...rest] = wrapped(`${fix.summary} (${[fix.check, ...fix.also_mends].join(', ')})`, MARGIN - 2);
  return [
    `  ${standing}  ${first.trimStart()}`,
    ...rest,
    ...detail('Stops:', listOf(fix.stops.map(code), MOST_NAMED)),
    ...detail('Costs:', fix.cost ?? 'nothing in everyday work.'),
    ...detail('Now asks:', listOf(fix.now_asks.map(code))),
  ];
}

function stepLines({ text, at }: ManualStep, indent: number): string[] {
  const lines = wrapped(at ? `${formatLocation(at)}: ${text}` : text, indent + 2);
  return lines.map((line, index) => (index === 0 ? `${' '.repeat(indent)}- ${line.trimStart()}` : line));
}

function shortfallLines({ check, title, status, message, reason, steps }: Shortfall, paint: Paint): string[] {
  const isRepeated = steps.some(({ text }) => message.includes(text));
  return [
    `  ${paint[status === 'fail' ? 'red' : 'yellow'](status.toUpperCase())} ${check} ${title}`,
    ...wrapped(isRepeated ? reason : `${message} ${reason}`, 4),
    ...steps.flatMap((step) => stepLines(step, 4)),
  ];
}
