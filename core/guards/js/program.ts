import type { Process, Status } from '../process';
import { runUnmodelled } from '../programs/unmodelled';

export function runJavaScript(process: Process): Status {
  return runUnmodelled(process);
}
