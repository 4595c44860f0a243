import type { SavedReport } from '../model/diff';
import { AGENT_NAMES } from '../model/machine';

const REFRESH = 'harness-scorecard scan PATH --json BASELINE';

/** Why a comparison of these two means less than it seems to. */
export function warningsAbout(old: SavedReport, next: SavedReport): string[] {
  if (old.harness_type !== next.harness_type)
    return [
      `The harness types differ (${AGENT_NAMES[old.harness_type]}, then ${AGENT_NAMES[next.harness_type]}), so only the letters are compared.`,
      ...rubricWarning(old, next),
    ];
  const sides = [
    ['baseline', old],
    ['current side', next],
  ] as const;
  const [bare] = sides.find(([, { inventory }]) => !inventory) ?? [];
  const [effective] = (old.effective !== next.effective && sides.find(([, report]) => report.effective)) || [];
  return [
    ...rubricWarning(old, next),
    bare &&
      `The ${bare} holds no settings, so changes to rules and hooks cannot be listed. \`scan --json\` saves them.`,
    effective && `Only the ${effective} was scanned with --effective, so what it inherits shows as a change.`,
    old.scope && next.scope && old.scope !== next.scope
      ? `The baseline is a ${old.scope} harness and the current side a ${next.scope} harness, in which the same rule may mean something else.`
      : undefined,
  ].filter((warning) => warning !== undefined);
}

function rubricWarning({ rubric_version: old }: SavedReport, { rubric_version: next }: SavedReport): string[] {
  if (old === next) return [];
  return [
    `The rubric versions differ (${old}, then ${next}), so the scores are not comparable. The exit code still follows the letter. Refresh the baseline with \`${REFRESH}\`.`,
  ];
}
