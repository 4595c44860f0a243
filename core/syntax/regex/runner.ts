import { InputError } from '../../model/errors';
import type { Deadline } from '../../model/machine';

const WORK_MILLISECONDS = 400;
const ONE_MATCH_MILLISECONDS = 30;
const LONGEST_WAIT_MILLISECONDS = 120_000;
/** Each runaway costs a deadline to find. Past this many, regexes of the same build are not tried. */
const MOST_RUNAWAYS = 2;
const REPEATED_GROUP = /\)[*+{]/;

export class RunawayRegex extends Error {}

/**
 * Runs users' regexes on the native engine. A timer around each match would cost more than the match, so one
 * deadline covers a whole harness, and the regex that it interrupts is set aside before the work starts again.
 */
export class RegexRunner {
  private readonly runaways = new Set<string>();
  private regex: RegExp | undefined;
  private subject = '';

  constructor(private readonly deadline: Deadline) {}

  /** Throws `RunawayRegex` for a regex that has been caught running away. */
  exec(regex: RegExp, subject: string): RegExpExecArray | null {
    if (this.runaways.size > 0 && this.isSetAside(regex.source)) throw new RunawayRegex(regex.source);
    this.regex = regex;
    this.subject = subject;
    const match = regex.exec(subject);
    this.regex = undefined;
    return match;
  }

  /** `work` may be started several times, so it must have no effects. */
  supervise<T>(work: () => T): T {
    let allowance = WORK_MILLISECONDS;
    while (allowance <= LONGEST_WAIT_MILLISECONDS) {
      const results: T[] = [];
      if (this.deadline(() => results.push(work()), allowance)) return results[0] as T;
      if (!this.convictInterruptedRegex()) allowance *= 4;
    }
    throw new InputError('gave up on this harness: grading it takes far too long (a path rule with many wildcards?)');
  }

  /** A busy machine can interrupt an innocent regex, so it gets a trial of its own. */
  private convictInterruptedRegex(): boolean {
    const { regex, subject } = this;
    this.regex = undefined;
    if (!regex || this.deadline(() => new RegExp(regex).exec(subject), ONE_MATCH_MILLISECONDS)) return false;
    this.runaways.add(regex.source);
    return true;
  }

  private isSetAside(source: string): boolean {
    return this.runaways.has(source) || (this.runaways.size >= MOST_RUNAWAYS && REPEATED_GROUP.test(source));
  }
}
