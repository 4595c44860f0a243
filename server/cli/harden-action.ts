import { extentOf, harden } from '../../core/fix/harden';
import { requireTargets, type Target } from '../../core/harness/target';
import { InputError } from '../../core/model/errors';
import { realPathOf } from '../../core/model/files';
import { applyCommand, type Plan } from '../../core/model/fix';
import { AGENT_NAMES, type Machine } from '../../core/model/machine';
import { isInside } from '../../core/model/paths';
import { isWorse } from '../../core/model/rubric';
import { redact } from '../../core/redact';
import { toJson } from '../../core/report/json';
import { consolePlan } from '../../core/report/plan';
import { plain } from '../../core/report/terminal';
import { requestFor, thisMachine } from '../files/machine';
import { noticingReads, writeOutputs } from '../files/write-output';
import type { HardenFlags } from './harden';
import { destinationOf, PRIVATE_FILE, requireEmpty, writeCopy } from './harden-copy';
import { agentOf, EXIT_BELOW_BAR } from './options';
import { paint, print } from './output';

export function runHarden(path: string, flags: HardenFlags): void {
  const machine = thisMachine();
  const { type, scope, out, targetGrade } = flags;
  const [target, other] = requireTargets(machine, { ...requestFor(path, machine), agent: agentOf(type), scope });
  const toStdout = flags.patch === '-';
  const patchFile = toStdout ? undefined : flags.patch;
  if (flags.only?.length === 0) throw new InputError('--only needs the id of a check, such as HS-D1-01');
  for (const output of [patchFile, out]) if (output !== undefined) requireOutside(output, target, machine);
  if (out !== undefined) requireEmpty(out, machine);

  const reading = noticingReads(machine);
  const { plan, patch, changes } = harden(reading, target, flags);
  if (patchFile !== undefined) writeOutputs(reading, [{ path: patchFile, text: patch, mode: PRIVATE_FILE }]);
  if (out !== undefined) writeCopy(out, machine, target, changes);

  const text = flags.format === 'json' ? toJson(plan) : consolePlan(plan, paint);
  if (toStdout) process.stdout.write(patch);
  (toStdout ? notify : print)(text);
  const notices = [
    ...whatNext(plan, flags, target, machine),
    ...(other && machine.files.stat(other.folder)
      ? [`There is also a ${AGENT_NAMES[other.agent]} harness here; harden it with --type ${other.agent}`]
      : []),
  ];
  if (notices.length > 0) notify(`\n${notices.map((notice) => plain(redact(notice, machine.home))).join('\n')}`);
  if (targetGrade && isWorse(plan.after.grade, targetGrade)) process.exitCode = EXIT_BELOW_BAR;
}

function notify(text: string): void {
  process.stderr.write(`${text}\n`);
}

function requireOutside(output: string, target: Target, machine: Machine): void {
  if (output === '') throw new InputError('the name of an output is empty');
  const place = destinationOf(output, machine);
  const folders = [extentOf(machine, target), target.folder].map((folder) => realPathOf(machine.files, folder));
  if (folders.some((folder) => isInside(place, folder)))
    throw new InputError(
      `${output} lies inside the harness, which is never written to. Give a path outside ${target.label}, or pipe \`--patch -\` to \`git apply\`.`,
    );
}

function whatNext(plan: Plan, { patch, out }: HardenFlags, target: Target, machine: Machine): string[] {
  const isBareProjectFolder = target.scope === 'project' && target.path === target.folder;
  const copy = `The hardened copy is in ${out}${isBareProjectFolder ? '; scan it with --scope project' : ''}`;
  const notices = out === undefined ? [] : [copy];
  if (plan.fixes.length === 0 || patch === '-') return notices;
  if (patch !== undefined)
    return [`Read the patch, then apply it: ${applyCommand(plan, requestFor(patch, machine).path)}`, ...notices];
  return out === undefined
    ? ['Nothing was written. Add --patch FILE for a patch, or --out DIR for a hardened copy.']
    : notices;
}
