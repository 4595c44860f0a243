import { Disk } from '../../disk';
import { readJson } from '../../json-text';
import { runUnmodelled } from '../../programs/unmodelled';
import { type Status, UnknownStatus } from '../../unknown';
import type { Interpreter } from '../runtime/interpreter';
import { encodeJson, fromData } from './json';

/** `python -m json.tool`, with which hooks check that a file is JSON. */
export function runJsonTool(py: Interpreter, args: readonly string[]): Status {
  const { run, process } = py;
  const [file] = args;
  if (args.length > 1 || file?.startsWith('-')) return runUnmodelled(process);
  const text = file === undefined ? process.stdin.readAll() : run.disk.read(Disk.resolve(process.cwd, file));
  if (text === undefined) return new UnknownStatus(run.unknown('how `json.tool` fails'));
  const reading = readJson(run, text);
  if (reading.kind === 'invalid') return 1;
  if (reading.kind !== 'value') {
    process.stdout.write(run.derived(text));
    return new UnknownStatus(text, 1);
  }
  process.stdout.write(`${encodeJson(py, fromData(py, reading.value), new Map([['indent', 4]]))}\n`);
  return 0;
}
