import type { ManualStep, Plan, PlannedFix, Shortfall, Standing } from '../model/fix';
import { formatLocation } from '../model/location';
import { AGENT_NAMES } from '../model/machine';
import { code, listOf, plural } from '../model/words';
import { bulleted, decimal, gradeColour, hanging, type Paint, plain, sectionsIn, wrapped } from './terminal';

const MOST_NAMED = 3;
const MARGIN = 12;

export function consolePlan(plan: Plan, paint: Paint): string {
  const { before, after, before_trust, fixes, steps, remaining } = plan;
  const standing = ({ grade, overall_score }: Standing): string =>
    `${paint[gradeColour(grade)](paint.bold(grade))} ${decimal(overall_score)}`;
  const section = sectionsIn(paint);
  const start = before ? standing(before) : 'no grade';
  const outcome =
    fixes.length > 0
      ? `${start} → ${standing(after)} with ${fixes.length} proven ${fixes.length === 1 ? 'fix' : 'fixes'}`
      : `${start}: nothing to add`;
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
      steps.flatMap((step) => stepLines(step, 2, paint)),
    ),
    ...section(`What remains: ${plural(remaining.length, 'check')}`, remainderLines(remaining, paint)),
  ].join('\n');
}

function fixLines(fix: PlannedFix, standing: string, paint: Paint): string[] {
  const detail = (label: string, text: string | null): string[] =>
    text ? wrapped(`${label} ${text}`, MARGIN, paint.width).map((line) => line.replace(label, paint.dim(label))) : [];
  const summary = `${fix.summary} (${[fix.check, ...fix.also_mends].join(', ')})`;
  return [
    ...hanging(`  ${standing}  `, wrapped(summary, MARGIN - 2, paint.width)),
    ...detail('Stops:', listOf(fix.stops.map(code), MOST_NAMED)),
    ...detail('Costs:', fix.cost ?? 'nothing in everyday work.'),
    ...detail('Now asks:', listOf(fix.now_asks.map(code))),
  ];
}

function stepLines({ text, at }: ManualStep, indent: number, paint: Paint): string[] {
  return bulleted(at ? `${formatLocation(at)}: ${text}` : text, indent, paint.width);
}

/** Checks that leave nothing to do by hand share one line for each reason. */
function remainderLines(remaining: readonly Shortfall[], paint: Paint): string[] {
  const stepless = remaining.filter(({ steps }) => steps.length === 0);
  const checksWith = (reason: string): string[] => stepless.flatMap((one) => (one.reason === reason ? one.check : []));
  return [
    ...remaining.filter(({ steps }) => steps.length > 0).flatMap((one) => shortfallLines(one, paint)),
    ...[...new Set(stepless.map(({ reason }) => reason))].flatMap((reason) =>
      wrapped(`${checksWith(reason).join(', ')}: ${reason}`, 2, paint.width),
    ),
  ];
}

function shortfallLines({ check, title, status, message, reason, steps }: Shortfall, paint: Paint): string[] {
  const isRepeated = steps.some(({ text }) => message.includes(text));
  return [
    `  ${paint[status === 'fail' ? 'red' : 'yellow'](status.toUpperCase())} ${check} ${title}`,
    ...wrapped(isRepeated ? reason : `${message} ${reason}`, 4, paint.width),
    ...steps.flatMap((step) => stepLines(step, 4, paint)),
  ];
}
