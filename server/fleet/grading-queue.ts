/** Hands out ids. Urgent ones go first, and an id waits in the queue once however often it is added. */
export class GradingQueue {
  private readonly urgent = new Set<string>();
  private readonly ordinary = new Set<string>();
  private readonly running = new Set<string>();

  /**
   * `work` must not reject. `onDone` runs once the id no longer counts as pending. `lanesFor` tells how many ids may
   * be worked on at once.
   */
  constructor(
    private readonly work: (id: string) => Promise<void>,
    private readonly onDone: (wasUrgent: boolean) => void,
    private readonly lanesFor: (pending: number) => number = () => 1,
  ) {}

  get pending(): number {
    return this.urgent.size + this.ordinary.size + [...this.running].filter((id) => !this.isWaiting(id)).length;
  }

  isWaiting(id: string): boolean {
    return this.urgent.has(id) || this.ordinary.has(id);
  }

  add(id: string, isUrgent: boolean): void {
    if (isUrgent) this.ordinary.delete(id);
    if (!this.urgent.has(id)) (isUrgent ? this.urgent : this.ordinary).add(id);
    this.fill();
  }

  remove(id: string): void {
    this.urgent.delete(id);
    this.ordinary.delete(id);
  }

  private fill(): void {
    const lanes = this.lanesFor(this.pending);
    for (const ids of [this.urgent, this.ordinary])
      for (const id of ids) {
        if (this.running.size >= lanes) return;
        // Two scans of one harness could end in the wrong order.
        if (!this.running.has(id)) void this.run(id, ids === this.urgent);
      }
  }

  private async run(id: string, isUrgent: boolean): Promise<void> {
    this.remove(id);
    this.running.add(id);
    await this.work(id);
    this.running.delete(id);
    this.fill();
    this.onDone(isUrgent);
  }
}
