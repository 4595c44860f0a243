import { assess } from './assess';
import type { Check } from './checks/check';
import { CLAUDE_SUITE } from './checks/claude';
import { CODEX_SUITE } from './checks/codex';
import type { Suite } from './checks/suite';
import { reportInventory } from './diff/inventory';
import { loadClaude } from './harness/claude/load';
import { loadCodex } from './harness/codex/load';
import type { Harness, LoadOptions } from './harness/harness';
import type { Site } from './harness/site';
import type { Agent } from './model/machine';
import type { Report } from './model/report';
import { isWorse } from './model/rubric';
import type { Policy } from './policy/read';

/** An agent's loader joined to its checks. */
interface Adapter {
  readonly checks: readonly Omit<Check, 'judge'>[];
  load(site: Site, options: LoadOptions): Harness;
  report(site: Site, label: string, policy: Policy, withInventory: boolean): Report;
}

function adapter<H extends Harness>(load: (site: Site, options: LoadOptions) => H, suite: Suite<H>): Adapter {
  return {
    checks: suite.checks,
    load,
    report(site, label, policy, withInventory) {
      const harness = load(site, {});
      const graded = assess(harness, suite, label, policy);
      const trusted = harness.awaitsTrust ? load(site, { trustProject: true }) : undefined;
      const report = withInventory ? { ...graded, inventory: reportInventory(harness, trusted) } : graded;
      const after = trusted && !trusted.fatal ? assess(trusted, suite, label, policy) : report;
      if (!isWorse(after.grade, report.grade) && after.overall_score >= report.overall_score) return report;
      const standing = ({ grade, overall_score }: Report): string => `${grade} (${Math.round(overall_score * 100)}%)`;
      return {
        ...report,
        caveats: [
          `Trusting this project would lower its grade from ${standing(report)} to ${standing(after)}.`,
          ...report.caveats,
        ],
      };
    },
  };
}

export const ADAPTERS: Readonly<Record<Agent, Adapter>> = {
  'claude-code': adapter(loadClaude, CLAUDE_SUITE),
  // Naming these any earlier would load them for every scan.
  get codex() {
    return adapter(loadCodex, CODEX_SUITE);
  },
};
