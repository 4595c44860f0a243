import type { Target } from '../../core/harness/target';
import { listServers } from '../../core/mcp/listing';
import { surveyOf } from '../../core/mcp/survey';
import { InputError } from '../../core/model/errors';
import { AGENTS } from '../../core/model/machine';
import { toJson } from '../../core/report/json';
import { consoleServers } from '../../core/report/mcp-list';
import { harnessNameOf, userTarget } from '../files/discovery-places';
import { thisMachine } from '../files/machine';
import { rootsFrom, storeAt } from './fleet-places';
import type { ListFlags } from './mcp';
import { everyTarget, targetsAt } from './mcp-places';
import { agentOf } from './options';
import { paint, print } from './output';

export async function list(paths: readonly string[], flags: ListFlags): Promise<void> {
  if (paths.length > 0 && flags.root)
    throw new InputError('--root steers the search for harnesses, so it cannot go with paths');
  const machine = thisMachine();
  const agent = agentOf(flags.type);
  const everywhere = async (): Promise<Target[]> => {
    const found = await everyTarget(
      machine,
      storeAt(flags.dataDir, machine, process.env),
      rootsFrom(flags.root, machine),
    );
    // `~/.claude.json` and an administrator's files count even where `~/.claude` does not exist.
    const all = [...AGENTS.map((one) => userTarget(machine, one)), ...found];
    return all.filter((target) => target.agent === (agent ?? target.agent));
  };
  const targets = paths.length > 0 ? paths.flatMap((path) => targetsAt(path, agent, machine)) : await everywhere();
  const named = targets.map((target) => ({ target, harness: harnessNameOf(machine, target) }));
  const distinct = [...new Map(named.map((one) => [one.harness.harness_id, one])).values()];
  const survey = surveyOf(distinct.map(({ target, harness }) => ({ harness, ...listServers(machine, target) })));
  print(flags.format === 'json' ? toJson(survey) : consoleServers(survey, paint));
}
