import { resolve } from 'pathe';
import { withoutCredentials } from '../../core/harness/site-files';
import type { Machine } from '../../core/model/machine';
import { below } from '../../core/model/paths';
import { publish } from '../../core/redact';
import { requestFor, thisMachine } from '../files/machine';

/** For commands that work on any folder rather than on a harness. */
export interface WorkingFolder extends Machine {
  readonly cwd: string;
  pathOf(typed: string): string;
  /** From the working directory, where it lies below that. */
  shown(path: string): string;
  /** A copy fit to print: redacted, and with each `file` as `shown`. */
  published<T>(value: T): T;
}

export function workingFolder(): WorkingFolder {
  const machine = thisMachine();
  const cwd = resolve();
  const shown = (path: string): string => (path === cwd ? '.' : (below(path, cwd) ?? path));
  return {
    ...machine,
    files: withoutCredentials(machine.files),
    cwd,
    pathOf: (typed) => requestFor(typed, machine).path,
    shown,
    published: (value) => publish(value, { home: machine.home, shown }),
  };
}
