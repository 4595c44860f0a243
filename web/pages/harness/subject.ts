import type { FleetHarness } from '../../../core/model/fleet';
import type { Report } from '../../../core/model/report';

/** The harness that the page is about. */
export interface Subject {
  readonly harness: FleetHarness;
  readonly report: Report;
  /** The user harness that it inherits from, unless that one is hidden. */
  readonly parent: FleetHarness | undefined;
}

export interface TabProps {
  subject: Subject;
  /** The check, dimension or threat that the address names. */
  named: string | undefined;
}

/** The user harness, if this check falls short there for the same reason. */
export function inheritedFrom({ harness, parent }: Subject, checkId: string): FleetHarness | undefined {
  return harness.inherited.includes(checkId) ? parent : undefined;
}
