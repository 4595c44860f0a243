import { Worker } from 'node:worker_threads';
import { InputError } from '../../core/model/errors';
import type { JobReply, JobRequest } from './engine-thread';
import type { Engine, Jobs } from './jobs';

/** The executable lies beside every other part of the bundle, and its first argument makes it start `engine-thread.ts`. */
const THREAD_FILE = 'main.js';
/** V8 lets a heap grow in proportion to its limit, so a modest limit keeps the server small. */
const RESOURCE_LIMITS = { maxYoungGenerationSizeMb: 12, maxOldGenerationSizeMb: 512 };

interface Task extends JobRequest {
  resolve(result: unknown): void;
  reject(error: Error): void;
}

/** Runs jobs in order on another thread, so that no scan holds up an answer. A thread that dies is replaced. */
export class ThreadedEngine implements Engine {
  private readonly tasks: Task[] = [];
  private worker: Worker | undefined;

  constructor(private readonly env: NodeJS.ProcessEnv) {
    this.worker = this.spawn();
  }

  run<Name extends keyof Jobs>(name: Name, ...args: Parameters<Jobs[Name]>): Promise<ReturnType<Jobs[Name]>> {
    return new Promise((resolve, reject) => {
      if (this.tasks.push({ name, args, resolve, reject }) === 1) this.sendNext();
    });
  }

  async close(): Promise<void> {
    for (const task of this.tasks.splice(0)) task.reject(new InputError('the server is stopping'));
    await this.worker?.terminate();
  }

  private sendNext(): void {
    const [task] = this.tasks;
    if (!task) return;
    this.worker ??= this.spawn();
    this.worker.postMessage({ name: task.name, args: task.args } satisfies JobRequest);
  }

  private spawn(): Worker {
    const worker = new Worker(new URL(THREAD_FILE, import.meta.url), {
      argv: ['\0thread'],
      env: this.env,
      resourceLimits: RESOURCE_LIMITS,
    });
    worker.on('message', (reply: JobReply) => this.finish(reply));
    worker.on('error', (error: NodeJS.ErrnoException) => {
      this.worker = undefined;
      const isTooLarge = error.code === 'ERR_WORKER_OUT_OF_MEMORY';
      const reason = isTooLarge ? 'gave up on this harness: grading it takes too much memory' : error.message;
      this.finish({ error: reason, isInputError: isTooLarge });
    });
    return worker;
  }

  private finish(reply: JobReply): void {
    const task = this.tasks.shift();
    this.sendNext();
    if ('result' in reply) task?.resolve(reply.result);
    else task?.reject(reply.isInputError ? new InputError(reply.error) : new Error(reply.error));
  }
}
