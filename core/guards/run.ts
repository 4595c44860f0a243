import { type Diagnostic, type DiagnosticCode, fault } from '../model/diagnostic';
import type { Location } from '../model/location';
import { matchesPieces } from '../syntax/wildcard';
import { CommandErrors } from './command-errors';
import { Disk } from './disk';
import type { Effect, EffectBody } from './effects';
import { PayloadUse } from './payload-use';
import type { Process, Program } from './process';
import {
  ANY_INPUT,
  type Doubt,
  firstHole,
  HOLE_COUNT,
  HOLES,
  hole,
  holeId,
  isUncertain,
  knownPieces,
  type Status,
  type Test,
  tamed,
} from './unknown';
import type { World } from './world';

const MAX_TEXT_LENGTH = 5_000_000;
const MAX_TRACE_LENGTH = 20_000;
const MAX_DEPTH = 60;
/** Handling this much text costs as much as a step. */
const CHARACTERS_PER_STEP = 500;

/** Ends a path that we cannot follow any further. */
export class GiveUp {
  constructor(readonly doubt: Doubt) {}
}

export interface Locator {
  locate(offset: number): Location;
}

export interface Choice {
  readonly at: Location;
  readonly taken: boolean;
  /** The uncertain text that the script branched on. */
  readonly on: string;
  readonly test: Test | undefined;
}

export interface Budget {
  steps: number;
}

/**
 * One path through a hook. Where the script branches on something unknown, the run takes the next of the `planned`
 * choices, so other paths are reached by running again with other plans and no evaluator has to copy its state.
 */
export class Run {
  readonly disk: Disk = new Disk(this);
  readonly payload: PayloadUse = new PayloadUse(this);
  readonly errors: CommandErrors = new CommandErrors(this);
  readonly choices: Choice[] = [];
  readonly effects: Effect[] = [];
  readonly faults: Diagnostic[] = [];
  /** The script files that were loaded. */
  readonly scripts = new Set<string>();
  /** Each explicit `exit`, in the order met. */
  readonly exits: { readonly status: number; readonly at: Location; calledAt?: Location }[] = [];
  /** Set when the path goes on, for the sake of its effects, past code that could have changed its answer. */
  clouded: Doubt | undefined;
  /** Set where known text in place of the input might have made the path crash, report a fault or test other text. */
  inexact = false;
  offset = 0;
  /** Seconds spent in `sleep`, which count against the hook's timeout. */
  slept = 0;
  /** How many script files are running, one inside another. */
  scriptDepth = 0;
  /** While set, unplanned choices go the unusual way, which leads a path out of a loop on something unknown. */
  contrary = false;
  /** Uncertain items of shell lists that stand for any number of items. */
  readonly openItems = new Set<string>();
  private tokens = '';
  private depth = 0;
  private assumptions: Map<string, boolean> | undefined;
  private readonly origins: (Doubt & { readonly inputs: string })[];

  constructor(
    readonly world: World,
    public source: Locator,
    private readonly launch: Program,
    private readonly planned: readonly boolean[],
    private readonly budget: Budget,
  ) {
    const call = { reason: 'the call', at: source.locate(0), inputs: ANY_INPUT };
    this.origins = [call, call];
  }

  here(): Location {
    return this.source.locate(this.offset);
  }

  step(cost = 1): void {
    this.budget.steps -= cost;
    if (this.budget.steps < 0) this.giveUp('it runs for too many steps (an endless loop?)');
  }

  /** Charges for text that a script builds. */
  bounded(text: string): string {
    if (text.length > CHARACTERS_PER_STEP) this.reserve(text.length);
    return text;
  }

  reserve(length: number): void {
    if (length > MAX_TEXT_LENGTH) this.giveUp('it builds a value that is too large');
    this.step(length / CHARACTERS_PER_STEP);
  }

  /** Runs a function body, a sourced file or a child process, and then returns to the current line. */
  within<T>(source: Locator, work: () => T): T {
    const { source: outerSource, offset: outerOffset } = this;
    if (++this.depth > MAX_DEPTH) this.giveUp('its calls nest too deeply (endless recursion?)');
    this.source = source;
    try {
      const result = work();
      this.offset = outerOffset;
      this.source = outerSource;
      return result;
    } finally {
      this.depth -= 1;
    }
  }

  /** Code that is written inside another file counts as being on the line that starts it. */
  inline(): Locator {
    const at = this.here();
    return { locate: () => at };
  }

  spawn(process: Process): Status {
    this.step();
    return this.launch(process);
  }

  giveUp(reason: string): never {
    throw new GiveUp({ reason, at: this.here() });
  }

  unsupported(what: string): never {
    this.giveUp(`${what} is not modelled`);
  }

  cloud(reason: string): void {
    this.clouded ??= { reason, at: this.here() };
  }

  record(effect: EffectBody): void {
    this.effects.push({ ...effect, at: this.here() });
  }

  fault(code: DiagnosticCode, message: string): void {
    this.faults.push(fault(code, message, this.here()));
  }

  /** Past a branch, the way taken may be an impossible one. */
  get isCertain(): boolean {
    return this.choices.length === 0 && !this.clouded;
  }

  /** A fault that lies in the way taken rather than in the text. */
  faultIfCertain(code: DiagnosticCode, message: string, isCertain = this.isCertain): void {
    if (isCertain) this.fault(code, message);
    else this.inexact = true;
  }

  noteExit(status: number): void {
    this.exits.push({ status, at: this.here() });
  }

  /** The current line called the function that has just exited. */
  noteCaller(): void {
    const exit = this.exits.at(-1);
    if (exit) exit.calledAt ??= this.here();
  }

  /** A new hole, computed from `inputs`. */
  unknown(reason: string, inputs = ''): string {
    return this.newHole(reason, this.here(), inputs);
  }

  private newHole(reason: string, at: Location, inputs: string): string {
    const id = Math.min(this.origins.length, HOLE_COUNT - 1);
    const trace = this.trace(inputs);
    this.origins[id] = { reason, at, inputs: trace };
    this.inexact ||= trace.includes(ANY_INPUT);
    return hole(id);
  }

  /** A new hole for plain text such as a date or a process id. */
  unknownWord(reason: string): string {
    return tamed(this.unknown(reason));
  }

  /** As `unknownWord`, for one that is never empty. */
  unknownToken(reason: string): string {
    const token = this.unknownWord(reason);
    // The last hole is shared by all that come after it.
    if (holeId(token) < HOLE_COUNT - 1) this.tokens += token;
    return token;
  }

  /** What an operation makes of uncertain text: unknown, for the same reason. */
  derived(text: string): string {
    const { reason, at } = this.doubtAbout(text);
    return this.newHole(reason, at, text);
  }

  doubtAbout(text: string): Doubt {
    const origin = this.origins[holeId(firstHole(text) ?? ANY_INPUT)];
    return origin ? { reason: origin.reason, at: origin.at } : { reason: 'a private-use character', at: this.here() };
  }

  /** The text, followed by everything that its holes were computed from. */
  trace(text: string): string {
    if (!isUncertain(text)) return text.slice(0, MAX_TRACE_LENGTH);
    const inputs = Array.from(new Set(text.match(HOLES)), (character) => this.origins[holeId(character)]?.inputs ?? '');
    return text.slice(0, MAX_TRACE_LENGTH) + inputs.join(' ').slice(0, MAX_TRACE_LENGTH);
  }

  /** Branches on uncertain text. `usual` is the way that the first path takes. */
  choose(on: string, usual = false, test?: Test): boolean {
    const taken = this.planned[this.choices.length] ?? usual !== this.contrary;
    this.choices.push({ at: this.here(), taken, on, test });
    this.step();
    return taken;
  }

  /** Branches on a fact about the machine, and keeps to that answer for the rest of the run. */
  assume(question: string, usual: boolean): boolean {
    this.assumptions ??= new Map();
    const answer = this.assumptions.get(question) ?? this.choose(this.unknown(question), usual);
    this.assumptions.set(question, answer);
    return answer;
  }

  succeeds(status: Status): boolean {
    if (typeof status === 'number') return status === 0;
    status.succeeded ??= this.choose(status.text, status.usuallySucceeds, status.succeedsOn);
    return status.succeeded;
  }

  /** The status as a number, unless it is a failure of unknown kind. */
  settle(status: Status): number | undefined {
    if (typeof status === 'number') return status;
    return this.succeeds(status) ? 0 : status.failure;
  }

  isEmpty(text: string): boolean {
    if (!isUncertain(text)) return text === '';
    return (
      knownPieces(text).every((piece) => piece === '') &&
      !this.tokens.includes(text) &&
      this.choose(text, false, (known) => known === '')
    );
  }

  equal(left: string, right: string): boolean {
    const [leftUncertain, rightUncertain] = [isUncertain(left), isUncertain(right)];
    if (!leftUncertain && !rightUncertain) {
      if (left !== right) this.payload.noteMismatch(left, right);
      return left === right;
    }
    const [uncertain, other] = leftUncertain ? [left, right] : [right, left];
    if (leftUncertain === rightUncertain) return this.choose(left + right);
    return matchesPieces(knownPieces(uncertain), other) && this.choose(uncertain, false, (known) => known === other);
  }

  contains(text: string, part: string): boolean {
    if (isUncertain(part)) return this.choose(text + part);
    return text.includes(part) || (isUncertain(text) && this.choose(text, false, (known) => known.includes(part)));
  }
}
