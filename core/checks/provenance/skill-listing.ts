import type { ClaudeHarness } from '../../harness/claude/load';
import { code } from '../../model/words';
import { type Check, settingsSnippet } from '../check';
import { findingOfParts, supportIf } from '../findings';

const BOUNDS = { skillListingBudgetFraction: 0.01, skillListingMaxDescChars: 500 };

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
  snippet: settingsSnippet(BOUNDS),
  judge: ({ harness: { settings } }) =>
    findingOfParts(
      ...Object.keys(BOUNDS).map((key) => ({
        support: supportIf(settings.get(key) !== undefined, settings.get(key)),
        has: `${code(key)} is set`,
        lacks: `${code(key)} is not set`,
      })),
    ),
};
