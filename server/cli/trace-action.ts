import { traceOf } from '../../core/compare/trace';
import { consoleTrace } from '../../core/compare/trace-text';
import { withoutCredentials } from '../../core/harness/site-files';
import { InputError } from '../../core/model/errors';
import { whyNotText } from '../../core/model/files';
import { toJson } from '../../core/report/json';
import { diskFiles, readUpTo } from '../files/disk';
import { requestFor, thisMachine } from '../files/machine';
import { paint, print } from './output';
import type { TraceFlags } from './trace';

/** A trace may be far longer than a config file. */
const MOST_BYTES = 256 * 2 ** 20;

export function trace(file: string, flags: TraceFlags): void {
  const machine = thisMachine();
  const { path, label } = requestFor(file, machine);
  const content = withoutCredentials({ ...diskFiles, read: (file) => readUpTo(MOST_BYTES, file) }).read(path);
  if (content.kind !== 'text') throw new InputError(`${label} cannot be read: ${whyNotText(content)}`);
  const read = traceOf(content.text, label, machine.home);
  if (flags.format === 'json') print(toJson(flags.summary ? { summary: read.summary } : read));
  else print(consoleTrace(read, flags.summary ? 'summary' : flags.verbose ? 'verbose' : 'usual', paint));
}
