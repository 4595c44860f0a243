import {
  accessSync,
  appendFileSync,
  chmodSync,
  constants,
  existsSync,
  fstatSync,
  lstatSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'pathe';
import { InputError } from '../../core/model/errors';
import type { Machine } from '../../core/model/machine';
import { requestFor } from './machine';
import { cannotWrite, writing } from './write-errors';

export interface Output {
  /** As its user typed it. */
  readonly path: string;
  readonly text: string;
  /** Add to the file, after a newline if it has content. */
  readonly append?: boolean;
  /** For a new file, such as a script. One that exists keeps its own. */
  readonly mode?: number;
}

interface ReadingMachine extends Machine {
  /** Every absolute path that was read or looked for. Add those that were read some other way. */
  readonly inputs: Set<string>;
}

/** Do the work on the machine that this returns, so that `writeOutputs` knows what it must not replace. */
export function noticingReads(machine: Machine): ReadingMachine {
  const inputs = new Set<string>();
  const noticing =
    <T>(ask: (path: string) => T) =>
    (path: string): T => {
      inputs.add(path);
      return ask(path);
    };
  const { read, stat, list } = machine.files;
  return { ...machine, inputs, files: { read: noticing(read), stat: noticing(stat), list } };
}

/**
 * Writes the files that a user asked for, or throws `InputError` with the cause. Each is written beside its place and
 * then renamed, so a failure leaves the old ones whole. Call it before printing: a failure leaves stdout empty.
 */
export function writeOutputs(machine: ReadingMachine, outputs: readonly Output[]): void {
  const places = outputs.map((output) => writing(output.path, () => placeOf(output, machine)));
  const files = places.filter(({ kind }) => kind === 'file');
  for (const place of files) {
    if (files.find((other) => other.path === place.path) !== place)
      throw cannotWrite(place.output.path, 'another output goes to the same file');
    if (isInput(place, machine.inputs))
      throw cannotWrite(place.output.path, 'it is one of the files that this command reads');
  }
  const drafts = new Map(
    files
      .filter(({ append }) => !append)
      .map((place) => [place, join(dirname(place.path), `.${crypto.randomUUID()}.tmp`)]),
  );
  try {
    for (const [place, draft] of drafts) writing(place.output.path, () => writeDraft(place, draft));
    for (const place of places) if (!drafts.has(place)) writing(place.output.path, () => writeInPlace(place));
    for (const [place, draft] of drafts) writing(place.output.path, () => renameSync(draft, place.path));
  } finally {
    for (const draft of drafts.values()) if (existsSync(draft)) rmSync(draft);
  }
}

interface Place {
  readonly output: Output;
  readonly kind: 'file' | 'device' | 'stdout' | 'stderr';
  /** A file's has every link resolved. */
  readonly path: string;
  readonly append: boolean;
  readonly existing: Stats | undefined;
}

function placeOf(output: Output, machine: Machine): Place {
  if (output.path === '') throw new InputError('the name of an output file is empty');
  const { path } = requestFor(output.path, machine);
  const existing = statSync(path, { throwIfNoEntry: false });
  const place = { output, path, existing, append: output.append === true };
  if (existing?.isDirectory() || output.path.endsWith('/')) throw cannotWrite(output.path, 'it is a folder');
  // `/dev/stdout` may lead to a socket, which cannot be opened, or to a file that the shell holds open.
  if (isSame(existing, fstatSync(1))) return { ...place, kind: 'stdout' };
  if (isSame(existing, fstatSync(2))) return { ...place, kind: 'stderr' };
  if (existing && !existing.isFile()) return { ...place, kind: 'device' };
  if (existing) accessSync(path, constants.W_OK);
  return { ...place, kind: 'file', path: destination(path) };
}

/** Where a write lands, even through a link to a file that does not exist yet. */
function destination(path: string): string {
  const folder = realpathSync(dirname(path));
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? destination(resolve(folder, readlinkSync(path))) : join(folder, basename(path));
}

/** A file that was looked for in vain counts too: the output would become part of the harness. */
function isInput({ path, existing }: Place, inputs: ReadonlySet<string>): boolean {
  return [...inputs].some((input) => {
    try {
      if (existing) return isSame(statSync(input, { throwIfNoEntry: false }), existing);
      return basename(input) === basename(path) && destination(input) === path;
    } catch {
      return false;
    }
  });
}

function isSame(one: Stats | undefined, other: Stats): boolean {
  return one?.ino === other.ino && one.dev === other.dev;
}

// write-file-atomic takes a short write for a whole one, so on a full disk it would put half a file in place.
function writeDraft({ output, existing }: Place, draft: string): void {
  writeFileSync(draft, output.text, { flag: 'wx', mode: existing?.mode ?? output.mode, flush: true });
  if (existing) chmodSync(draft, existing.mode);
}

function writeInPlace({ kind, path, existing, output: { text } }: Place): void {
  if (kind === 'stdout' || kind === 'stderr') {
    process[kind].write(text.endsWith('\n') ? text : `${text}\n`);
    return;
  }
  const size = kind === 'file' ? (existing?.size ?? 0) : 0;
  try {
    appendFileSync(path, size > 0 ? `\n${text}` : text);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EPIPE') return;
    if (kind === 'file' && existsSync(path)) truncateSync(path, size);
    throw error;
  }
}
