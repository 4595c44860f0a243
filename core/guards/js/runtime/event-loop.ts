import type { JsPromise } from './promises';
import type { Realm } from './realm';

type Task = () => void;

/** How many milliseconds each kind of work may take. A timer that is due sooner races with it. */
export const DURATION = { local: 20, child: 1000, network: Number.POSITIVE_INFINITY } as const;

export interface Timer {
  due: number;
  readonly task: Task;
  readonly repeatsEvery: number | undefined;
  keepsAlive: boolean;
}

interface Pending {
  readonly task: Task;
  readonly longest: number;
}

/** Node's queues, on a clock that moves only when nothing else is left to do. Races are branched on. */
export class EventLoop {
  readonly ticks: Task[] = [];
  readonly microtasks: Task[] = [];
  readonly rejections: JsPromise[] = [];
  /** Work that goes on after the script has ended, such as a child process. */
  readonly leftovers: Task[] = [];
  now = 0;
  /** How far the real clock may have run ahead while a child process held the script up. */
  private lag = 0;
  private timers: Timer[] = [];
  private readonly pending: Pending[] = [];

  constructor(private readonly realm: Realm) {}

  whenDone(longest: number, task: Task): void {
    this.realm.changes += 1;
    this.pending.push({ task, longest });
  }

  addTimer(timer: Timer): void {
    this.realm.changes += 1;
    this.realm.run.step(this.timers.length / 20);
    this.timers.splice(this.timers.findLastIndex((other) => other.due <= timer.due) + 1, 0, timer);
  }

  cancel(timer: Timer): void {
    this.realm.run.step(this.timers.length / 20);
    this.timers = this.timers.filter((other) => other !== timer);
  }

  noteWait(seconds: number): void {
    if (this.timers.length > 0) this.lag = Math.max(this.lag, DURATION.child) + seconds * 1000;
  }

  runMicrotasks(): void {
    this.drain(this.microtasks);
  }

  /** Runs what was queued by the task that has just ended. */
  settle(): void {
    while (this.ticks.length > 0 || this.microtasks.length > 0) {
      this.drain(this.ticks);
      this.drain(this.microtasks);
    }
  }

  /** Undefined when nothing keeps the process alive. */
  nextTask(): Task | undefined {
    const [timer] = this.timers;
    const { pending } = this;
    this.realm.run.step();
    this.realm.stage += 1;
    this.realm.depth = 0;
    if (pending.length === 0)
      return timer && this.timers.some((each) => each.keepsAlive) ? this.fire(timer) : undefined;
    const races = timer && pending.every((work) => timer.due - this.now < work.longest + this.lag);
    if (races && this.winsRace()) return this.fire(timer);
    const first = pending.findIndex((_, index) => index === pending.length - 1 || !this.winsRace());
    return pending.splice(first, 1)[0]?.task;
  }

  private winsRace(): boolean {
    const { run } = this.realm;
    return run.choose(run.unknown('which of two things finishes first'));
  }

  private fire(timer: Timer): Task {
    this.timers.shift();
    this.realm.run.slept += (timer.due - this.now) / 1000;
    this.now = timer.due;
    if (timer.repeatsEvery !== undefined) {
      timer.due += timer.repeatsEvery;
      this.addTimer(timer);
    }
    return timer.task;
  }

  private drain(queue: Task[]): void {
    for (let task = queue.shift(); task; task = queue.shift()) {
      this.realm.run.step();
      this.realm.depth = 0;
      task();
    }
  }
}
