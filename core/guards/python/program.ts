import type { Process } from '../process';
import type { Status } from '../unknown';

export function runPython({ run }: Process): Status {
  return run.unsupported('Python');
}
