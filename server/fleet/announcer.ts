import type { FleetEvent, ServerStatus } from '../../core/model/api';
import type { Monitor } from './monitor';

/** Each announcement makes every open page fetch the fleet, so routine ones are spaced by its size. */
const SPACING_MILLISECONDS = 100;
const SPACING_MILLISECONDS_PER_HARNESS = 1;

/** Gathers what has changed, and tells the pages at once only where someone is waiting. */
export class Announcer {
  private readonly changed = new Set<string>();
  private hasDrifted = false;
  private lastState = '';
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly monitor: Monitor,
    private readonly status: () => ServerStatus,
    private readonly send: (event: FleetEvent) => void,
  ) {
    monitor.on('harness', (id) => this.changed.add(id));
    monitor.on('update', (isUrgent) => this.announce(isUrgent && this.changed.size > 0));
  }

  noteDrift({ isUrgent = false } = {}): void {
    this.hasDrifted = true;
    this.announce(isUrgent);
  }

  close(): void {
    clearTimeout(this.timer);
  }

  private announce(isUrgent: boolean): void {
    const delay = SPACING_MILLISECONDS + SPACING_MILLISECONDS_PER_HARNESS * this.monitor.harnesses.size;
    if (isUrgent) this.flush();
    else this.timer ??= setTimeout(() => this.flush(), delay);
  }

  private flush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    // A scan that has ended is stored before any question about drift is answered.
    const drift = this.hasDrifted || this.changed.size > 0;
    const event: FleetEvent = { changed: [...this.changed], status: this.status(), ...(drift && { drift }) };
    const state = JSON.stringify([event.status, [...this.monitor.barrenPaths.values()]]);
    if (!drift && state === this.lastState) return;
    this.hasDrifted = false;
    this.lastState = state;
    this.changed.clear();
    this.send(event);
  }
}
