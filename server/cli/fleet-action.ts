import { harnessesBelow } from '../../core/grade/fleet';
import { InputError } from '../../core/model/errors';
import type { Fleet } from '../../core/model/fleet';
import type { Agent, Machine } from '../../core/model/machine';
import { redact } from '../../core/redact';
import { causeOf, consoleFleet } from '../../core/report/fleet';
import { toJson } from '../../core/report/json';
import { plain } from '../../core/report/terminal';
import { requestFor, thisMachine } from '../files/machine';
import { surveyMachine, surveyPaths } from '../fleet/survey';
import type { FleetFlags } from './fleet';
import { rootsFrom, storeAt } from './fleet-places';
import { agentOf, EXIT_BELOW_BAR } from './options';
import { paint, print } from './output';
import { policyFrom } from './policy-options';

const CLEAR_LINE = '\r\x1b[K';

export async function fleet(paths: readonly string[], flags: FleetFlags): Promise<void> {
  if (paths.length > 0 && (flags.root || flags.dataDir))
    throw new InputError('--root and --data-dir steer the search for harnesses, so they cannot go with paths');
  const machine = thisMachine();
  const agent = agentOf(flags.type);
  const requests = paths.map((path) => ({ ...requestFor(path, machine), agent }));
  const result =
    paths.length > 0
      ? surveyPaths(machine, requests, policyFrom(flags, machine))
      : await discovered(machine, agent, flags);
  if (result.harness_count === 0) throw new InputError(whyEmpty(result));
  const below = harnessesBelow(result, flags.minGrade).length;
  print(flags.format === 'json' ? toJson(result) : consoleFleet(result, { bar: flags.minGrade, below }, paint));
  if (below > 0) process.exitCode = EXIT_BELOW_BAR;
}

function discovered(machine: Machine, agent: Agent | undefined, flags: FleetFlags): Promise<Fleet> {
  const { stderr } = process;
  const onNotice = (notice: string): void => void stderr.write(`note: ${plain(redact(notice, machine.home))}\n`);
  const roots = rootsFrom(flags.root, machine);
  const store = storeAt(flags.dataDir, machine, process.env);
  if (store.notice) onNotice(store.notice);
  return surveyMachine(machine, {
    roots,
    agent,
    policy: policyFrom(flags, machine),
    preferences: store.current,
    onNotice,
    onProgress(done, total) {
      if (stderr.isTTY) stderr.write(done < total ? `${CLEAR_LINE}Graded ${done} of ${total}` : CLEAR_LINE);
    },
  });
}

function whyEmpty({ errors }: Fleet): string {
  if (errors.length === 0)
    return "no harness was found in your home folder or in the agents' records; give a path, or a folder to search with --root";
  return `no harness could be graded: ${errors.map(causeOf).join('; ')}`;
}
