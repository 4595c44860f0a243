import { join } from 'pathe';
import { durationOf } from '../../core/compare/duration';
import type { Outfit } from '../../core/compare/outfit';
import { LAYOUTS } from '../../core/harness/layouts';
import { InputError } from '../../core/model/errors';
import { realPathOf, whyNotText } from '../../core/model/files';
import type { Machine } from '../../core/model/machine';
import { below, isInside } from '../../core/model/paths';
import { withoutByteOrderMark } from '../../core/syntax/source';
import { requestFor } from '../files/machine';
import { locateAgent } from '../live/programs';
import { readCopy } from '../live/staging';
import type { Experiment } from '../live/trials/trial';
import type { CompareFlags } from './compare';

/** The task is one argument of the agent's, and Linux takes none longer than 128 KiB. */
const LONGEST_TASK_BYTES = 120_000;
const MOST_REPEATS = 50;
const HARNESS_FOLDERS = ['.claude', '.codex', '.agents'];

/** Checks every flag before anything runs. Throws `InputError`. */
export async function experimentOf(
  machine: Machine,
  arms: readonly [Outfit, Outfit],
  flags: CompareFlags,
): Promise<Experiment> {
  const { env } = process;
  const { agent } = arms[1].site;
  const template = folderFrom(flags.workspaceTemplate, '--workspace-template', machine);
  const output = folderFrom(flags.outputDir, '--output-dir', machine);
  if (machine.files.stat(template.path)?.kind !== 'directory')
    throw new InputError(`--workspace-template ${template.label} is not a folder`);
  requireUsableOutput(
    output,
    [template.path, ...arms.flatMap(({ files }) => files.map(({ source }) => source))],
    flags,
    machine,
  );
  const stopScore = flags.stopScore === undefined ? undefined : Number(flags.stopScore.trim() || Number.NaN);
  if (stopScore !== undefined && !(Number.isFinite(stopScore) && flags.postCommand))
    throw new InputError('--stop-score takes a number, and needs a --post-command');
  // The template's own harness would reach both arms. Its notes stay, unless they are part of what is compared.
  const notes = arms.some(({ site }) => site.scope === 'project') ? LAYOUTS[agent].projectFiles : [];
  const postTimeoutMs = durationOf(flags.postTimeout, '--post-timeout');
  return {
    ...{ machine, env, output },
    template: {
      folder: template.path,
      omitted: [output.path, ...[...HARNESS_FOLDERS, ...notes].map((name) => join(template.path, name))],
    },
    task: taskFrom(flags, template.path, machine),
    iterations: countFrom(flags.iterations, '--iterations'),
    resets: flags.taskState === 'reset',
    attemptTimeoutMs: durationOf(flags.attemptTimeout, '--attempt-timeout'),
    post: flags.postCommand
      ? { command: flags.postCommand, scoreKey: flags.postScoreKey ?? flags.scoreKey, timeoutMs: postTimeoutMs }
      : undefined,
    scoring: {
      stopScore,
      hasPostCommand: Boolean(flags.postCommand),
      higherIsBetter: flags.higherIsBetter === true,
      requiresActiveHarness: flags.requireActiveHarness !== false,
      requiresToolUse: flags.requireHarnessToolUse === true,
    },
    inactivity: inactivityOf(arms),
    extraArgs: agent === 'codex' ? [] : claudeArgs(flags),
    program: await locateAgent(agent, agent === 'codex' ? flags.codexBin : flags.claudeBin, env),
  };
}

export function countFrom(text: string, flag: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= MOST_REPEATS) return Number(text);
  throw new InputError(`${flag} takes a number from 1 to ${MOST_REPEATS}, not "${text}"`);
}

/** Its path has every link resolved, so that one folder can be found within another. */
function folderFrom(typed: string | undefined, flag: string, machine: Machine): Experiment['output'] {
  if (!typed) throw new InputError(`a task needs ${flag} DIR`);
  const { path, label } = requestFor(typed, machine);
  return { path: realPathOf(machine.files, path), label };
}

function requireUsableOutput(
  { path, label }: Experiment['output'],
  inputs: readonly string[],
  flags: CompareFlags,
  { files }: Machine,
): void {
  if ((files.stat(path)?.kind ?? 'directory') !== 'directory')
    throw new InputError(`--output-dir ${label} is not a folder`);
  if (inputs.some((input) => isInside(input, path)))
    throw new InputError(`--output-dir ${label} holds the template or a harness; choose a folder of its own`);
  if (files.list(path).length > 0 && !flags.overwrite)
    throw new InputError(
      `--output-dir ${label} already exists and is not empty; add --overwrite to replace its results`,
    );
}

function taskFrom({ task, taskText = '' }: CompareFlags, template: string, machine: Machine): string {
  const { files } = machine;
  const here = task === undefined ? undefined : requestFor(task, machine).path;
  const content = here
    ? files.read(files.stat(here) ? here : join(template, task ?? ''))
    : ({ kind: 'text', text: taskText } as const);
  if (content.kind !== 'text') throw new InputError(`--task ${task} cannot be read: ${whyNotText(content)}`);
  const text = withoutByteOrderMark(content.text).replaceAll('\r\n', '\n').trim();
  if (text === '') throw new InputError('the task is empty');
  if (text.includes('\0') || Buffer.byteLength(text) > LONGEST_TASK_BYTES)
    throw new InputError(
      `the task must be text of at most ${LONGEST_TASK_BYTES / 1000} kB; put the rest in the template`,
    );
  return text;
}

function claudeArgs({ claudeModel, claudeMaxBudgetUsd, claudeExtraArg = [] }: CompareFlags): string[] {
  return [
    ...(claudeModel ? ['--model', claudeModel] : []),
    ...(claudeMaxBudgetUsd ? ['--max-budget-usd', claudeMaxBudgetUsd] : []),
    ...claudeExtraArg,
  ];
}

function inactivityOf(arms: readonly [Outfit, Outfit]): string | undefined {
  if (arms[1].isInert && arms[0].isInert)
    return 'the agent loads nothing from the harness, so the two arms are the same';
  const [one, other] = arms.map((arm) =>
    JSON.stringify(
      readCopy(arm).map(({ path, bytes }) => [below(path, arm.site.project) ?? path, bytes.toString('base64')]),
    ),
  );
  return one === other ? 'the two harnesses are the same' : undefined;
}
