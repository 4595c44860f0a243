import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import { traceOf } from '../../core/compare/trace';
import { consoleTrace } from '../../core/compare/trace-text';
import { withoutCredentials } from '../../core/harness/site-files';
import { InputError } from '../../core/model/errors';
import { type FileContent, whyNotText } from '../../core/model/files';
import { toJson } from '../../core/report/json';
import { diskFiles } from '../files/disk';
import { requestFor, thisMachine } from '../files/machine';
import { paint, print } from './output';
import type { TraceFlags } from './trace';

const MOST_MEBIBYTES = 256;

export function trace(file: string, flags: TraceFlags): void {
  const machine = thisMachine();
  const { path, label } = requestFor(file, machine);
  const content = withoutCredentials({ ...diskFiles, read: readLong }).read(path);
  if (content.kind !== 'text') throw new InputError(`${label} cannot be read: ${whyNotText(content)}`);
  const read = traceOf(content.text, label, machine.home);
  if (flags.format === 'json') print(toJson(flags.summary ? { summary: read.summary } : read));
  else print(consoleTrace(read, flags.summary ? 'summary' : flags.verbose ? 'verbose' : 'usual', paint));
}

/** A trace may be far longer than a config file. */
function readLong(path: string): FileContent {
  const content = diskFiles.read(path);
  if (content.kind !== 'unreadable' || !content.reason.includes('past the limit')) return content;
  if (statSync(path).size > MOST_MEBIBYTES * 2 ** 20)
    return { kind: 'unreadable', reason: `it is past the limit of ${MOST_MEBIBYTES} MiB` };
  const bytes = readFileSync(path);
  return isUtf8(bytes) ? { kind: 'text', text: bytes.toString() } : { kind: 'not-utf8' };
}
