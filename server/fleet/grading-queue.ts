/** Hands out ids one at a time. Urgent ones go first, and an id waits in the queue once however often it is added. */
export class GradingQueue {
  private readonly urgent = new Set<string>();
  private readonly ordinary = new Set<string>();
  private running: string | undefined;

  /** `work` must not reject. `onDone` runs once the id no longer counts as pending. */
  constructor(
    private readonly work: (id: string) => Promise<void>,
    private readonly onDone: (wasUrgent: boolean) => void,
  ) {}

  get pending(): number {
    const { running } = this;
    return this.urgent.size + this.ordinary.size + (running === undefined || this.isWaiting(running) ? 0 : 1);
  }

  isWaiting(id: string): boolean {
    return this.urgent.has(id) || this.ordinary.has(id);
  }

  add(id: string, isUrgent: boolean): void {
    if (isUrgent) this.ordinary.delete(id);
    if (!this.urgent.has(id)) (isUrgent ? this.urgent : this.ordinary).add(id);
    if (this.running === undefined) void this.drain();
  }

  remove(id: string): void {
    this.urgent.delete(id);
    this.ordinary.delete(id);
  }

  private async drain(): Promise<void> {
    while (this.running === undefined) {
      const isUrgent = this.urgent.size > 0;
      const [id] = isUrgent ? this.urgent : this.ordinary;
      if (id === undefined) return;
      this.remove(id);
      this.running = id;
      await this.work(id);
      this.running = undefined;
      this.onDone(isUrgent);
    }
  }
}
