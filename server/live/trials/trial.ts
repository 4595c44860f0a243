import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'pathe';
import type { Outfit } from '../../../core/compare/outfit';
import { reachesStopScore, type Scoring, trialOf } from '../../../core/compare/scoring';
import { redacted } from '../../../core/compare/trace';
import type { Happening } from '../../../core/compare/transcript';
import type { Attempt, Trial } from '../../../core/model/compare';
import { AGENT_NAMES } from '../../../core/model/machine';
import { noticingReads, writeOutputs } from '../../files/write-output';
import { type Assignment, attempt } from './attempt';
import { copyTemplate, install, type Quarters, type Template } from './copies';

export interface Experiment extends Assignment {
  readonly template: Template;
  readonly output: { readonly path: string; readonly label: string };
  readonly iterations: number;
  /** Whether each attempt starts from the template again. */
  readonly resets: boolean;
  readonly scoring: Scoring;
  /** Why comparing these arms says nothing about a harness, if so. */
  readonly inactivity: string | undefined;
}

/** An agent that never stops talking must not fill the memory. */
const MOST_EVENTS = 20_000;

/**
 * Runs one trial in a temporary folder, where no CLAUDE.md or repository above it can reach the agent, and then moves
 * its workspace to the output folder. One that is interrupted leaves nothing.
 */
export async function runTrial(experiment: Experiment, outfit: Outfit, trial: number): Promise<Trial> {
  const { machine, template, output, scoring, inactivity } = experiment;
  const started = performance.now();
  const scratch = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'harness-scorecard-')));
  const quarters: Quarters = { home: `${scratch}/home`, workspace: `${scratch}/workspace` };
  const discard = (): void => remove(scratch);
  const lines: string[] = [];
  const note = (happening: Happening): void => {
    if (lines.length < MOST_EVENTS || happening.kind === 'end')
      lines.push(`${JSON.stringify(redacted({ ts_ms: Date.now(), ...happening }, machine.home))}\n`);
  };
  const iterate = async (iteration: number): Promise<Attempt> => {
    if (iteration === 1 || experiment.resets) {
      for (const folder of Object.values(quarters)) remove(folder);
      copyTemplate(template, quarters.workspace);
      install(outfit, quarters, machine);
    }
    note({ kind: 'heartbeat', iter: iteration - 1 });
    return { iteration, ...(await attempt(experiment, outfit, quarters, note)) };
  };

  process.on('exit', discard);
  try {
    fs.mkdirSync(`${scratch}/tmp`);
    note({
      kind: 'start',
      source: `${AGENT_NAMES[outfit.site.agent]}, ${outfit.group} trial ${trial}`,
      text: experiment.task,
    });
    let last = await iterate(1);
    const attempts: [Attempt, ...Attempt[]] = [last];
    while (last.iteration < experiment.iterations && last.status !== 'failed' && !reachesStopScore(last, scoring)) {
      last = await iterate(last.iteration + 1);
      attempts.push(last);
    }
    note({ kind: 'end', status: last.status, text: last.message });
    const name = `${outfit.group}/trial_${trial}`;
    move(quarters.workspace, `${output.path}/${name}`);
    writeOutputs(noticingReads(machine), [{ path: `${output.path}/${name}.jsonl`, text: lines.join('') }]);
    return trialOf(
      {
        ...{ group: outfit.group, trial, attempts, inactivity },
        workspace: join(output.label, name),
        trace_path: join(output.label, `${name}.jsonl`),
        duration_seconds: Math.round(performance.now() - started) / 1000,
        copied_artifacts: outfit.files.map(({ path }) => outfit.site.shown(path)),
      },
      scoring,
    );
  } finally {
    process.off('exit', discard);
    discard();
  }
}

function move(from: string, to: string): void {
  // The agent may have removed it.
  for (const folder of [from, dirname(to)]) fs.mkdirSync(folder, { recursive: true });
  try {
    fs.renameSync(from, to);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EXDEV') throw error;
    copyTemplate({ folder: from, omitted: [] }, to);
  }
}

export function remove(folder: string): void {
  try {
    fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  } catch {
    // Go's module cache, for one, is made of read-only folders.
    unlock(folder);
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

function unlock(folder: string): void {
  fs.chmodSync(folder, 0o700);
  for (const entry of fs.readdirSync(folder, { withFileTypes: true }))
    if (entry.isDirectory()) unlock(join(folder, entry.name));
}
