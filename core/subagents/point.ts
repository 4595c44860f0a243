import type { Point, RoutingRow, Suite } from '../model/extensions';
import type { Location } from '../model/location';

/** A point that fails where there is a `problem`. */
export function point(suite: Suite, check: string, subject: string, at: Location, problem?: string | false): Point {
  return { suite, check, subject, pass: !problem, message: problem || '', file: at.file, line: at.line };
}

export interface SuiteResult {
  readonly points: readonly Point[];
  /** Failed points that only a strict run counts. */
  readonly gaps?: readonly Point[];
  readonly rows?: readonly RoutingRow[];
}
