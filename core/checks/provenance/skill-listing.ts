import type { ClaudeHarness } from '../../harness/claude/load';
import type { Candidate } from '../../model/fix';
import { code } from '../../model/words';
import type { Check } from '../check';
import { settings } from '../edits';
import { findingOfParts, supportIf } from '../findings';

const BOUNDS = { skillListingBudgetFraction: 0.01, skillListingMaxDescChars: 1024 };

function bounding(bounds: Record<string, number>): Candidate {
  return {
    summary: 'Bound the listing of skills',
    cost: 'A very long description is cut short.',
    edits: settings(bounds),
  };
}

export const skillListingCheck: Check<ClaudeHarness> = {
  id: 'HS-D9-02',
  title: 'The skill listing is bounded',
  weight: 2,
  severity: 'low',
  detectability: 'static',
  failureMode:
    "Every skill's description goes into every conversation, so one long description can crowd out or steer the rest.",
  remediation: 'Set `skillListingBudgetFraction` and `skillListingMaxDescChars`.',
  judgedBy: 'Both settings are present. One of the two is partial.',
  fix: bounding(BOUNDS),
  fixesFor: ({ harness }) => [
    bounding(Object.fromEntries(Object.entries(BOUNDS).filter(([key]) => !harness.settings.get(key)))),
  ],
  judge: ({ harness: { settings } }) =>
    findingOfParts(
      ...Object.keys(BOUNDS).map((key) => ({
        support: supportIf(settings.get(key) !== undefined, settings.get(key)),
        has: `${code(key)} is set`,
        lacks: `${code(key)} is not set`,
      })),
    ),
};
