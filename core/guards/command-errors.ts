import { BLOCKING_STATUS } from '../model/decision';
import { fault } from '../model/diagnostic';
import type { Location } from '../model/location';
import type { Run } from './run';
import type { Status } from './unknown';

const MESSAGE = 'This command fails, so `set -e` ends the hook here. Mend it, or add `|| true` if it may fail.';

function isSameLine(one: Location, other: Location | undefined): boolean {
  return one.line === other?.line && one.file === other.file;
}

/** Tells a hook that dies of an error from one that `set -e` ends at a test, such as a `grep` without a match. */
export class CommandErrors {
  private latest: Location | undefined;
  private fatal: { readonly status: Status; readonly at: Location } | undefined;

  constructor(private readonly run: Run) {}

  noteError(): void {
    this.latest = this.run.here();
  }

  /** `set -e` ends a shell at the current line. */
  noteErrexit(status: Status): void {
    const at = this.run.here();
    if (isSameLine(at, this.latest)) this.fatal = { status, at };
  }

  /** Waits for the status of the whole hook, since a trap or a calling script may make up for the error. */
  report(status: number | undefined): void {
    const { fatal, run } = this;
    if (!fatal || fatal.status !== status || status === BLOCKING_STATUS) return;
    if (!run.isCertain) run.inexact = true;
    else if (!run.faults.some((known) => isSameLine(known, fatal.at)))
      run.faults.push(fault('hook-crashes', MESSAGE, fatal.at));
  }
}
