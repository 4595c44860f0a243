import type { Process } from '../../process';
import type { Run } from '../../run';
import { isUncertain } from '../../unknown';
import { EventLoop } from './event-loop';
import { JsObject, type Value } from './values';

export type Runtime = 'node' | 'tsx' | 'bun';

/** Unwinds the script for `process.exit`, past every `catch` and `finally`. */
export class Exit {}

/** The state of one JavaScript process on one path. */
export class Realm {
  readonly run: Run;
  readonly loop: EventLoop = new EventLoop(this);
  readonly global: JsObject;
  cwd: string;
  exitCode: Value;
  /** Counts assignments and other changes, to tell whether repeating some code could make a difference. */
  changes = 0;
  /** Advances whenever an exception would have a different outcome from one thrown just before. */
  stage = 0;
  depth = 0;
  /** Holes that stand unquoted in JSON that the script has built. */
  unquoted = '';
  private readonly parts = new Map<unknown, unknown>();

  constructor(
    readonly process: Process,
    readonly runtime: Runtime,
    /** The script's path, if it has one, and its arguments. */
    readonly args: readonly string[],
    library: JsObject,
  ) {
    this.run = process.run;
    this.cwd = process.cwd;
    this.global = new JsObject(library);
  }

  /** State that only some scripts need, made on first use. */
  part<T>(create: (realm: Realm) => T): T {
    if (!this.parts.has(create)) this.parts.set(create, create(this));
    return this.parts.get(create) as T;
  }

  existingPart<T>(create: (realm: Realm) => T): T | undefined {
    return this.parts.get(create) as T | undefined;
  }

  print(stream: 'stdout' | 'stderr', text: string): void {
    if (stream === 'stdout') {
      this.changes += 1;
      this.stage += 1;
      if (isUncertain(text) && this.hidesAnswer(text)) this.run.clouded ??= this.run.doubtAbout(text);
    }
    this.process[stream].write(text);
  }

  /** Whoever reads the output takes a hole for plain text. These may be JSON, or a part of its structure. */
  private hidesAnswer(text: string): boolean {
    const leading = isUncertain(text.trimStart().charAt(0));
    if (!leading && this.unquoted === '') return false;
    const trace = this.run.trace(text);
    const broken = [...this.unquoted].some((hole) => trace.includes(hole));
    return broken || (leading && /"(?:permissionD|d)ecision"/.test(trace));
  }
}
