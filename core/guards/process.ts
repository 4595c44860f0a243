import { note } from '../model/diagnostic';
import type { Run } from './run';
import { isUncertain, type Status } from './unknown';

/** A stream that several commands may read in turn. */
export class Input {
  /** Whether anything has tried to read it. */
  touched = false;

  constructor(
    public remaining: string,
    readonly fromAgent = false,
  ) {}

  readAll(): string {
    return this.take(this.remaining.length);
  }

  /** Up to and including the delimiter; empty at the end. */
  readUntil(delimiter: string): string {
    const end = this.remaining.indexOf(delimiter);
    return this.take(end < 0 ? this.remaining.length : end + 1);
  }

  take(length: number): string {
    const text = this.remaining.slice(0, length);
    this.remaining = this.remaining.slice(length);
    this.touched = true;
    return text;
  }
}

export interface Output {
  readonly toAgent?: boolean;
  write(text: string): void;
}

export const DISCARD: Output = { write: () => {} };

export class Capture implements Output {
  text = '';

  constructor(private readonly run: Run) {}

  write(text: string): void {
    this.text = this.run.bounded(this.text + text);
  }
}

export interface Streams {
  readonly stdin: Input;
  readonly stdout: Output;
  readonly stderr: Output;
}

export interface Environment {
  exported(name: string): string | undefined;
  allExported(): Map<string, string>;
}

export function environmentOf(variables: ReadonlyMap<string, string>): Environment {
  return { exported: (name) => variables.get(name), allExported: () => new Map(variables) };
}

export interface Process extends Streams {
  readonly run: Run;
  readonly argv: readonly string[];
  readonly env: Environment;
  readonly cwd: string;
}

export type Program = (process: Process) => Status;

/** A program's error message, whose wording we do not know but which a script may capture. */
export function complain({ run, stderr }: Pick<Process, 'run' | 'stderr'>, status: Status = 1): Status {
  run.errors.noteError();
  if (stderr !== DISCARD) stderr.write(`error: ${run.unknownWord('the wording of an error message')}\n`);
  return status;
}

const OPENS_STDIN =
  'Under Claude Code on Linux a hook cannot open `/dev/stdin` by name, so there this one sees no call. Read standard input itself: plain `cat`, or descriptor 0.';

/**
 * Whether `/dev/stdin`, `/dev/stdout` or `/dev/stderr` can be opened. The agent may connect a hook through sockets,
 * which Linux refuses to open by name and macOS does not.
 */
export function opensByName(run: Run, stream: Input | Output): boolean {
  const isAgents = stream instanceof Input ? stream.fromAgent : stream.toAgent;
  if (!isAgents) return true;
  if (stream instanceof Input) run.faults.push(note('hook-opens-stdin', OPENS_STDIN, run.here()));
  return run.assume('whether /dev/stdin and /dev/stderr can be opened, which fails in hooks on Linux', true);
}

export function splitLines(text: string): string[] {
  if (text.length > 0 && text.indexOf('\n') === text.length - 1) return [text.slice(0, -1)];
  return text === '' ? [] : (text.endsWith('\n') ? text.slice(0, -1) : text).split('\n');
}

export function joinLines(lines: readonly string[]): string {
  return lines.length === 0 ? '' : `${lines.join('\n')}\n`;
}

export function anyUncertain(texts: readonly string[]): boolean {
  return texts.some(isUncertain);
}
