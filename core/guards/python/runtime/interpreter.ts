import type { Process } from '../../process';
import type { Run } from '../../run';
import { isUncertain, Unknown } from '../../unknown';
import { type Raised, raise } from './errors';
import type { Module, PyClass, Value } from './values';

/** The state of one Python process, or of one Starlark file. */
export class Interpreter {
  readonly run: Run;
  cwd: string;
  readonly modules = new Map<string, Module | Unknown>();
  /** The exception that an `except` block is handling. */
  handling: Raised | undefined;
  /** Whether text printed to stdout is still in Python's buffer. */
  unflushed = false;
  /** The time slept at which `signal.alarm` goes off. */
  alarmAt: number | undefined;
  /** JSON made from unknown values, which if printed could be any answer at all. */
  readonly unknownAnswers: string[] = [];
  /** How unknown values tested so far turned out on this path. */
  private truths: Map<Unknown, boolean> | undefined;
  private states: Map<unknown, unknown> | undefined;

  constructor(
    readonly process: Process,
    readonly builtins: ReadonlyMap<string, Value>,
    readonly launch: Launch,
  ) {
    this.run = process.run;
    this.cwd = process.cwd;
  }

  /** What a library keeps for this process, made on first use. */
  state<T>(make: (py: Interpreter) => T): T {
    this.states ??= new Map();
    if (!this.states.has(make)) this.states.set(make, make(this));
    return this.states.get(make) as T;
  }

  decide(value: Unknown): boolean {
    this.truths ??= new Map();
    const truth = this.truths.get(value) ?? this.run.choose(value.text);
    this.truths.set(value, truth);
    return truth;
  }

  /** Called when an unknown value may have been changed in place. */
  forgetDecisions(): void {
    this.truths = undefined;
  }

  unknown(reason: string, inputs = ''): Unknown {
    return new Unknown(this.run.unknown(reason, inputs));
  }

  /** What an operation makes of uncertain text. */
  derived(text: string): Unknown {
    return new Unknown(this.run.derived(text));
  }

  /** Follows the path on which an operation on uncertain text fails, and the one on which it does not. */
  mayRaise(type: string | PyClass, on: string): void {
    if (this.run.choose(on)) raise(type, this.run.derived(on));
  }

  /** Ends the path where we could go on only by knowing the text. */
  requireKnown(text: string): string {
    if (isUncertain(text)) this.run.giveUp(`it depends on ${this.run.doubtAbout(text).reason}`);
    return text;
  }
}

export interface Launch {
  readonly language: 'python' | 'starlark';
  /** `sys.argv` */
  readonly argv: readonly string[];
  /** Where `sys.path` starts. */
  readonly importFolders: readonly string[];
  /** The main script, which may declare the packages that it needs. */
  readonly text: string;
  /** `-O` turns `assert` off. */
  readonly optimized?: boolean;
}
