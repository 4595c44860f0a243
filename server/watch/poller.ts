/** The rest after a round is at least this many times as long as the round. */
const REST_FACTOR = 10;

/** Repeats work, and slows down where the work is long, so that polling takes a small share of one core. */
export class Poller {
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly interval: number,
    private readonly work: () => Promise<unknown>,
  ) {
    this.rest(interval);
  }

  stop(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  private rest(milliseconds: number): void {
    this.timer = setTimeout(async () => {
      const start = performance.now();
      await this.work();
      if (this.timer) this.rest(Math.max(this.interval, REST_FACTOR * (performance.now() - start)));
    }, milliseconds);
  }
}
