import { existsSync, readFileSync } from 'node:fs';
import { compareReports } from '../../core/diff/compare';
import { parseReport } from '../../core/diff/saved-report';
import { isCredentialFile } from '../../core/harness/site-files';
import { requireTargets, type Target, type TargetRequest } from '../../core/harness/target';
import type { SavedReport } from '../../core/model/diff';
import { InputError } from '../../core/model/errors';
import type { Machine, Scope } from '../../core/model/machine';
import { consoleDiff } from '../../core/report/diff';
import { toJson } from '../../core/report/json';
import { plain } from '../../core/report/terminal';
import { scan } from '../../core/scan';
import { requestFor, thisMachine } from '../files/machine';
import { type AgentChoice, agentOf, EXIT_BELOW_BAR, type Format } from './options';
import { paint, print } from './output';
import { type PolicyFlags, policyFrom } from './policy-options';

export interface DiffFlags extends PolicyFlags {
  readonly type: AgentChoice;
  readonly scope?: Scope;
  readonly effective?: boolean;
  readonly failOn: 'grade' | 'weaker';
  readonly format: Format;
}

/** A saved report, or the harnesses of a folder. */
type Side = SavedReport | [Target, ...Target[]];

export function runDiff(baseline: string, current: string, flags: DiffFlags): void {
  const machine = thisMachine();
  const [one, other] = [sideAt(baseline, machine, flags), sideAt(current, machine, flags)];
  // Where a folder has a harness for each agent, like is compared with like.
  const agent = agentsOf(one).find((candidate) => agentsOf(other).includes(candidate));
  const options = { ...policyFrom(flags, machine), effective: flags.effective, inventory: true };
  const reportOf = (side: Side): SavedReport =>
    Array.isArray(side) ? scan(machine, side.find((target) => target.agent === agent) ?? side[0], options) : side;
  const diff = compareReports(reportOf(one), reportOf(other), machine.home);
  print(flags.format === 'json' ? toJson(diff) : consoleDiff(diff, paint));

  const keepsPolicy = flags.policy === false && (diff.old_without_policy ?? diff.new_without_policy);
  const unread = [one, other].flatMap((side) =>
    Array.isArray(side)
      ? side.filter((target) => agent && target.agent !== agent && machine.files.stat(target.folder))
      : [],
  );
  const notices = [
    ...diff.warnings.map((warning) => `warning: ${warning}`),
    keepsPolicy && 'warning: --no-policy does not reach a saved report, whose grade is taken as saved.',
    unread[0] && `note: there is also a harness that was not compared; compare it with --type ${unread[0].agent}`,
  ];
  for (const notice of notices) if (notice) process.stderr.write(`${plain(notice)}\n`);
  if (diff.grade_regressed || (flags.failOn === 'weaker' && diff.weakened)) process.exitCode = EXIT_BELOW_BAR;
}

function agentsOf(side: Side): string[] {
  return Array.isArray(side) ? side.map(({ agent }) => agent) : [side.harness_type];
}

function sideAt(typed: string, machine: Machine, { type, scope }: DiffFlags): Side {
  const request = requestFor(typed, machine);
  const stat = machine.files.stat(request.path);
  // A pipe has no real path, so to `stat` it is missing.
  if (stat ? stat.kind === 'other' : existsSync(request.path))
    throw new InputError(`${request.label} is neither a regular file nor a folder`);
  if (stat?.kind !== 'file') return requireTargets(machine, { ...request, agent: agentOf(type), scope });
  if ([request.path, stat.realPath].some(isCredentialFile))
    throw new InputError(`${request.label} is a credential file, which we never open`);
  return parseReport(textOf(request), request.label);
}

/** A report may be larger than any config file. Windows PowerShell saves redirected output as UTF-16. */
function textOf({ path, label }: TargetRequest): string {
  try {
    const bytes = readFileSync(path);
    const encoding = bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8';
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (error) {
    const isGarbled = (error as NodeJS.ErrnoException).code === 'ERR_ENCODING_INVALID_ENCODED_DATA';
    throw new InputError(
      `${label} could not be read: ${isGarbled ? 'it is not UTF-8 text' : (error as Error).message}`,
    );
  }
}
