import type { ClaudeHarness } from '../harness/claude/load';
import type { Check } from './check';

/** Makes a check that falls short say so where `autoMode.hard_deny` was meant to cover its topic. */
export function mindingHardDeny(check: Check<ClaudeHarness>, topic: RegExp): Check<ClaudeHarness> {
  return {
    ...check,
    judge(inspection) {
      const finding = check.judge(inspection);
      const inert = inspection.harness.inertHardDeny;
      if (finding.status === 'pass' || !inert?.entries.some((entry) => topic.test(entry))) return finding;
      return {
        ...finding,
        message: `${finding.message} ${inert.verdict}.`,
        evidence: [inert.verdict, ...(finding.evidence ?? [])],
        locations: [...(finding.locations ?? []), inert.at],
      };
    },
  };
}
