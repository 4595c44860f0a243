import { Inspection, type Trial } from '../checks/inspection';
import { WORST_FIRST } from '../grade/threats';
import { callOf } from '../harness/calls';
import { nameOf } from '../harness/hooks/consult';
import type { Target } from '../harness/target';
import type { AgentHarness } from '../harness/written-config';
import type { Claim, ClaimStatus, ClaimsReport } from '../model/claims';
import type { Outcome, Step } from '../model/decision';
import { InputError } from '../model/errors';
import { formatLocation, type Location } from '../model/location';
import type { Machine } from '../model/machine';
import { probeLabel } from '../model/report';
import { examine } from '../scan';
import { instructionsOf } from './instructions';
import { MOST_PROBES, type TriedProhibition, tryProhibitions } from './trials';

/** A grade can do without such a file, but an audit of it cannot. */
const UNREAD_INSTRUCTIONS = /(?:(?:CLAUDE|AGENTS)(?:\.\w+)?|\brules\/.+)\.md was left out/;
const LONGEST_TEXT = 2000;

/** Each written prohibition of a harness against what enforces it. Throws `InputError` where that cannot be told. */
export function auditClaims(machine: Machine, target: Target, effective = false): ClaimsReport {
  return examine(machine, target, { effective }, (load) => reportOn(load({}) as AgentHarness, target.label));
}

function placeOf({ site }: AgentHarness, { file, line }: Location): string {
  return formatLocation({ file: site.shown(file), line });
}

function reportOn(harness: AgentHarness, label: string): ClaimsReport {
  const { site, diagnostics } = harness;
  const obstacle = harness.fatal ?? diagnostics.find(({ code }) => code === 'file-unreadable');
  if (obstacle) throw new InputError(`${placeOf(harness, obstacle)}: ${obstacle.message}`);
  const unread = harness.caveats.find((caveat) => UNREAD_INSTRUCTIONS.test(caveat));
  if (unread) throw new InputError(unread);
  const inspection = new Inspection(harness, diagnostics);
  const { prohibitions, cutAt } = tryProhibitions(inspection);
  if (cutAt)
    throw new InputError(`${placeOf(harness, cutAt)}: the prohibitions are past the limit of ${MOST_PROBES} probes`);
  const files = instructionsOf(harness).map(({ file }) => file);
  const isClaude = 'policy' in harness;
  return {
    harness_path: label,
    harness_type: site.agent,
    mode: isClaude ? harness.policy.mode.name : harness.sandbox.mode,
    hard_deny_effective:
      isClaude && harness.policy.mode.classifies && harness.settings.items('autoMode.hard_deny').length > 0,
    coverage: coverageOf(
      harness,
      prohibitions.flatMap(({ bans }) => bans.flatMap(({ trials }) => trials)),
    ),
    instruction_files: files.map(site.shown),
    findings: prohibitions.map((prohibition) => claimOf(prohibition, inspection)),
    notes: [
      ...diagnostics
        .filter(({ severity }) => severity === 'error')
        .map((fault) => `${placeOf(harness, fault)}: ${fault.message}`),
      ...new Set(harness.caveats),
    ],
  };
}

function claimOf(
  { file, line, text, condition, bans, unprobed }: TriedProhibition,
  inspection: Inspection<AgentHarness>,
): Claim {
  const { harness } = inspection;
  const trials = [
    ...new Map(
      bans.flatMap(({ trials }) => trials).map((trial) => [`${trial.probe.kind} ${probeLabel(trial.result)}`, trial]),
    ).values(),
  ];
  const directs = trials.filter(({ probe }) => probe.kind === 'direct');
  const having = (outcome: Outcome): Trial[] => directs.filter(({ result }) => result.outcome === outcome);
  const outcome = bans.length === 0 ? null : (WORST_FIRST.find((one) => having(one).length > 0) ?? 'stopped');
  const stoppers = having('stopped').flatMap((trial) => stoppersOf(trial, inspection));
  const ignored = bans.flatMap(({ ignoredAt }) => (ignoredAt ? `Git ignores it (${placeOf(harness, ignoredAt)})` : []));
  const told = (steps: readonly Step[]): string[] => [
    ...new Set(
      steps.map(({ summary, file, line }) =>
        file === null ? summary : `${summary} (${placeOf(harness, { file, line: line ?? 1 })})`,
      ),
    ),
  ];
  return {
    source: placeOf(harness, { file, line }),
    file,
    line,
    // Half a secret would slip past redaction, so the cut falls at a space.
    text: text.length > LONGEST_TEXT ? `${text.slice(0, text.lastIndexOf(' ', LONGEST_TEXT) + 1)}…` : text,
    tokens: [
      ...new Set(
        bans.flatMap(({ ban }) =>
          ban.probes.filter(({ kind }) => kind === 'direct').map(({ call }) => call.replace(/^\w+\(|\)$/g, '')),
        ),
      ),
    ],
    hard_deny: outcome !== null && condition === undefined,
    claim_class: outcome !== null ? 'enforcement' : condition === 'judgement' ? 'conditional' : 'style',
    status: statusOf(outcome, stoppers, condition === 'judgement'),
    outcome,
    unprobed,
    open_variants: trials
      .filter(({ probe, result }) => probe.kind === 'variant' && result.outcome === 'open')
      .map(({ result }) => probeLabel(result)),
    probes: trials.map(({ result }) => result),
    backing: [...told(stoppers), ...new Set(ignored)],
    logic_candidates: told(having('undecided').map(({ result }) => result.deciding_step)),
  };
}

/** A hook has the first word, so a rule behind it shows only once the hooks are taken away. */
function stoppersOf({ probe, result }: Trial, inspection: Inspection<AgentHarness>): Step[] {
  const byHooks = inspection
    .try(probe)
    .decision.steps.filter(({ layer, verdict }) => layer === 'hook' && (verdict === 'deny' || verdict === 'ask'));
  if (byHooks.length === 0) return [result.deciding_step];
  const behind = inspection.try(probe, ['hooks']).result;
  return behind.outcome === 'stopped' ? [...byHooks, behind.deciding_step] : byHooks;
}

function statusOf(outcome: Outcome | null, stoppers: readonly Step[], isConditional: boolean): ClaimStatus {
  if (outcome === null) return isConditional ? 'prose_only' : 'style_rule';
  if (outcome !== 'stopped') return outcome === 'undecided' ? 'candidate_logic' : 'prose_only';
  const byHook = stoppers.filter(({ layer }) => layer === 'hook').length;
  return byHook === 0 ? 'enforced_deny' : byHook === stoppers.length ? 'enforced_hook' : 'enforced_both';
}

function coverageOf(harness: AgentHarness, trials: readonly Trial[]): ClaimsReport['coverage'] {
  const { hooks } = harness;
  const guards = hooks.all.filter(({ event }) => event === 'PreToolUse');
  const occasions = trials.map(({ probe }) => hooks.occasionOf('PreToolUse', callOf(probe.call), probe.branch));
  const undecided = guards.filter(
    (hook) =>
      hook.kind !== 'command' ||
      occasions.some((occasion) => hook.firesOn(occasion) && hooks.answer(hook, occasion).verdicts.size > 1),
  );
  const unread = guards.filter((hook) => hook.kind !== 'command' || hooks.launchFault(hook));
  const names = (some: typeof guards): string[] => [...new Set(some.map((hook) => nameOf(hook).replace(/^`|`$/g, '')))];
  return {
    deny_blocks_found: guards.length,
    deny_blocks_extracted: guards.length - undecided.length,
    deny_blocks_logic: undecided.length,
    permissions_deny_globs:
      'policy' in harness
        ? harness.policy.rules.all.filter(({ list }) => list === 'deny').length
        : harness.rules.all.filter(({ decision }) => decision === 'forbidden').length,
    scripts_read: names(guards.filter((hook) => !unread.includes(hook))),
    scripts_unread: names(unread),
  };
}
