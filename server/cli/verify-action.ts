import { durationOf } from '../../core/compare/duration';
import { requireTargets, type Target } from '../../core/harness/target';
import { InputError } from '../../core/model/errors';
import { AGENT_NAMES, type Machine } from '../../core/model/machine';
import { plural } from '../../core/model/words';
import { toJson } from '../../core/report/json';
import type { Takes } from '../../core/witness/doubts';
import { type Plan, planOf, type Scene } from '../../core/witness/plan';
import { disputed, type Hearing, testimonyOf } from '../../core/witness/testimony';
import { consoleTestimony } from '../../core/witness/text';
import { harnessId } from '../files/discovery-places';
import { requestFor, thisMachine } from '../files/machine';
import { Archive } from '../history/archive';
import { type KeptTestimony, keepTestimony } from '../history/witness-store';
import { requireIsolation } from '../live/bubblewrap';
import { interruptible } from '../live/interrupt';
import { locateAgent } from '../live/programs';
import { type Replay, replay, type Troupe, toolsFor } from '../live/replay';
import { fingerprintOf, readCopy } from '../live/staging';
import { hookLines, requireConsent } from './confirm';
import { storeAt } from './fleet-places';
import { note, showProgress } from './notices';
import { agentOf, EXIT_BELOW_BAR } from './options';
import { paint, print } from './output';
import type { VerifyFlags } from './verify';

const PROBES_PER_LOG_LINE = 20;

export async function verify(path: string, flags: VerifyFlags): Promise<void> {
  const { env } = process;
  const machine = thisMachine();
  const patienceMs = durationOf(flags.timeout, '--timeout');
  const dataFolder = storeAt(flags.dataDir, machine, env).folder;
  const target = targetAt(path, flags, machine);
  const plan = planOf(machine, target, flags.effective === true);
  const files = readCopy(plan);
  await interruptible(async () => {
    const program = await locateAgent(target.agent, target.agent === 'codex' ? flags.codexBin : flags.claudeBin, env);
    const enclose = await requireIsolation(env);
    await requireConsent(statementOf(plan, program), flags.yes, machine.home);
    const hearing = await hear({ enclose, program, plan, files, patienceMs, tools: await toolsFor(plan, files, env) });
    const testimony = testimonyOf(plan, { harness_path: target.label, ...hearing });
    const isWhole = hearing.failure === undefined && testimony.probes.length > 0;
    if (isWhole) await keep(dataFolder, machine, target, { testimony, fingerprint: fingerprintOf(plan, files) });
    print(flags.format === 'json' ? toJson(testimony) : consoleTestimony(testimony, paint));
    if (!isWhole) throw new InputError(hearing.failure ?? 'no probe could be observed, so nothing is verified');
    if (testimony.summary.disagreed > 0) process.exitCode = EXIT_BELOW_BAR;
  });
}

/** Where a folder has a harness for each agent, the one program that was named says which is meant. */
function targetAt(path: string, { type, scope, claudeBin, codexBin }: VerifyFlags, machine: Machine): Target {
  const targets = requireTargets(machine, { ...requestFor(path, machine), agent: agentOf(type), scope });
  const meant = codexBin && !claudeBin ? targets.find(({ agent }) => agent === 'codex') : undefined;
  const target = meant ?? targets[0];
  for (const { agent, folder } of targets)
    if (agent !== target.agent && machine.files.stat(folder))
      note(`there is also a ${AGENT_NAMES[agent]} harness here; verify it with --type ${agent}`, machine.home);
  return target;
}

function statementOf({ site, scenes, hookCommands }: Plan, program: string): string[] {
  return [
    `This starts ${AGENT_NAMES[site.agent]} (${program}) on a copy of the harness and replays ${plural(scenes.length, 'probe')}, inside bubblewrap with no network and none of your other files.`,
    ...hookLines(hookCommands, "It runs the harness's hooks there:"),
  ];
}

async function hear(troupe: Troupe): Promise<Omit<Hearing, 'harness_path'>> {
  const started = performance.now();
  const { plan } = troupe;
  const [first, takes] = await played(troupe, [...plan.controls, ...plan.scenes], 'Replaying');
  const doubted = first.failure ? [] : disputed(plan, takes);
  const [, retakes = new Map()] = doubted.length > 0 ? await played(troupe, doubted, 'Confirming') : [];
  return {
    agent_version: first.version,
    witnessed_at: new Date().toISOString(),
    duration_seconds: Math.round((performance.now() - started) / 100) / 10,
    failure: first.failure,
    takes,
    retakes,
  };
}

async function played(troupe: Troupe, scenes: readonly Scene[], doing: string): Promise<[Replay, Takes]> {
  const { stderr } = process;
  const progress = (done: number): void => {
    const text = `${doing}: ${done} of ${plural(scenes.length, 'call')}`;
    if (stderr.isTTY) showProgress(text);
    else if (done % PROBES_PER_LOG_LINE === 0 || done === scenes.length) stderr.write(`${text}\n`);
  };
  progress(0);
  const result = await replay(
    troupe,
    scenes.map(({ cue }) => cue),
    progress,
  ).finally(() => showProgress(''));
  const takes = scenes.flatMap((scene, index) =>
    result.evidence[index] ? [[scene, result.evidence[index]] as const] : [],
  );
  return [result, new Map(takes)];
}

async function keep(dataFolder: string, machine: Machine, target: Target, kept: KeptTestimony): Promise<void> {
  const archive = new Archive(dataFolder);
  await archive.write(({ db }) => keepTestimony(db, harnessId(machine, target), kept));
  archive.close();
  const { outage } = archive;
  if (outage) note(`the result is not stored for the dashboard: ${outage.cause}. ${outage.remedy}`, machine.home);
}
