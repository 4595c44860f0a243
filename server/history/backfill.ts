import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Target } from '../../core/harness/target';
import type { Machine } from '../../core/model/machine';
import { GitError, NO_GIT, type Repository } from '../files/git';
import type { Archive } from './archive';
import { readGitPast, repositoryOf } from './git-past';
import type { Revision } from './jobs';
import type { Packed } from './packing';
import { recordPast } from './record-past';

/** A pull writes its files first, and moves HEAD when they are all there. */
const LANDING_MILLISECONDS = 1000;

interface BackfillOptions {
  readonly machine: Machine;
  readonly archive: Archive;
  readonly release: string;
  /** Resolves when no live scan is waiting. */
  whenIdle(): Promise<void>;
  grade(target: Target, revision: Revision): Promise<Packed | undefined>;
}

interface Task {
  readonly target: Target;
  readonly repository: Repository;
  readonly notBefore: number;
}

/** Reads harnesses' repositories one commit at a time, giving way to live scans before each. */
export class Backfill extends EventEmitter<{ progress: [] }> {
  /** By harness id, why its repository could not be read in this run. */
  readonly problems = new Map<string, { readonly path: string; readonly notice: string }>();
  private readonly tasks = new Map<string, Task>();
  private readonly stopping = new AbortController();
  private isRunning = false;
  private hasGit = true;

  constructor(private readonly options: BackfillOptions) {
    super();
  }

  get pending(): number {
    return this.tasks.size + Number(this.isRunning);
  }

  /** Does nothing for a harness outside git. With `isLanding`, its files have just changed. */
  add(id: string, target: Target, isLanding: boolean): void {
    const repository = repositoryOf(this.options.machine, target);
    if (!repository || this.stopping.signal.aborted) return;
    this.tasks.set(id, { target, repository, notBefore: isLanding ? performance.now() + LANDING_MILLISECONDS : 0 });
    if (!this.isRunning) void this.drain();
  }

  close(): void {
    this.tasks.clear();
    this.stopping.abort();
  }

  private async drain(): Promise<void> {
    this.isRunning = true;
    while (this.tasks.size > 0) {
      // Someone may be looking at a change that has just landed, while the past can wait.
      const all = [...this.tasks];
      const [id, task] = all.find(([, { notBefore }]) => notBefore > 0) ?? (all[0] as [string, Task]);
      this.tasks.delete(id);
      try {
        await this.read(id, task);
        this.problems.delete(id);
      } catch (error) {
        const notice = error instanceof GitError ? error.message : `its commits could not be graded: ${String(error)}`;
        this.hasGit &&= notice !== NO_GIT;
        this.problems.set(id, { path: task.target.label, notice });
      }
      if (this.tasks.size > 0) this.emit('progress');
    }
    this.isRunning = false;
    this.emit('progress');
  }

  private async read(id: string, { target, repository, notBefore }: Task): Promise<void> {
    const { machine, archive, release, whenIdle } = this.options;
    const { signal } = this.stopping;
    if (!this.hasGit) throw new GitError(NO_GIT);
    await sleep(Math.max(notBefore - performance.now(), 0), undefined, { signal });
    await whenIdle();
    const known = archive.read(({ timeline }) => {
      const harness = timeline.harness(id);
      return harness && { after: harness.git_head ?? undefined, current: timeline.snapshot(timeline.headOf(harness)) };
    });
    if (!known) return;
    const grade = async (revision: Revision): Promise<Packed | undefined> => {
      await whenIdle();
      signal.throwIfAborted();
      return this.options.grade(target, revision);
    };
    const past = await readGitPast({ machine, target, repository, ...known, signal, grade });
    if (past) await archive.write((store) => recordPast(store, { id, after: known.after, release }, past));
  }
}
