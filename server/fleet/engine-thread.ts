import { parentPort } from 'node:worker_threads';
import { InputError } from '../../core/model/errors';
import { thisMachine } from '../files/machine';
import { type Jobs, jobsOn, runJob } from './jobs';

export interface JobRequest {
  readonly name: keyof Jobs;
  readonly args: Parameters<Jobs[keyof Jobs]>;
}

export type JobReply = { readonly result: unknown } | { readonly error: string; readonly isInputError: boolean };

const jobs = jobsOn(thisMachine());

function reply({ name, args }: JobRequest): JobReply {
  try {
    return { result: runJob(jobs, name, args) };
  } catch (error) {
    return { error: error instanceof Error ? error.message : String(error), isInputError: error instanceof InputError };
  }
}

parentPort?.on('message', (request: JobRequest) => parentPort?.postMessage(reply(request)));
