import type { Finding } from '../checks/check';
import { isInForceCheck } from '../checks/self-protection/in-force';
import type { ManualStep, PlannedFix, Shortfall, Standing } from '../model/fix';
import { probeLabel } from '../model/report';
import { turned } from './everyday';
import { KIT_FOLDER } from './kit';
import { type Move, NO_EDIT, needsScript } from './qualify';
import type { Limits, Search } from './search';
import { fallsShort, type Replay, rankOf, type Version, type Workbench } from './workbench';

const MOST_FAULTS = 20;

export function fixOf(bench: Workbench, { check, candidate, from, to }: Move): PlannedFix {
  const improved = [...to.findings].filter(([id, finding]) => rankOf(finding) > rankOf(from.findings.get(id)));
  const stopped = ({ findings }: Version): string[] =>
    improved
      .flatMap(([id]) => findings.get(id)?.probes ?? [])
      .filter(({ outcome }) => outcome === 'stopped')
      .map(probeLabel);
  const already = new Set(stopped(from));
  return {
    check,
    summary: candidate.summary,
    cost: candidate.cost ?? null,
    also_mends: improved.map(([id]) => id).filter((id) => id !== check),
    stops: [...new Set(stopped(to))].filter((label) => !already.has(label)),
    now_asks: turned('asks', from.workday, to.workday),
    needs_script: needsScript(candidate),
    ...bench.standingOf(to.findings),
  };
}

/** Codex skips a hook until it is trusted, and a skipped hook is a fault. Null where nothing waits for trust. */
export function standingBeforeTrust(bench: Workbench, moves: readonly Move[], proven: Replay): Standing | null {
  const { agent, usesRecordedTrust } = bench.site;
  if (agent !== 'codex') return null;
  if (usesRecordedTrust) {
    const recorded = bench.standingOf(bench.asRecorded(proven.changes));
    return recorded.overall_score === bench.standingOf(proven.findings).overall_score ? null : recorded;
  }
  const earlier = moves.find(({ candidate }) => needsScript(candidate))?.from.changes;
  if (!earlier) return null;
  // With no record to go by, the hooks that were there before are taken to be trusted, as `scan` takes them.
  const unregistered = new Map(proven.changes);
  for (const file of unregistered.keys()) {
    if (!file.endsWith('/hooks.json')) continue;
    const text = earlier.get(file);
    if (text === undefined) unregistered.delete(file);
    else unregistered.set(file, text);
  }
  const skipped: Finding = { status: 'fail', message: '' };
  const findings = [...bench.asRecorded(unregistered)];
  return bench.standingOf(new Map(findings.map(([id, finding]) => [id, isInForceCheck(id) ? skipped : finding])));
}

export function stepsOf({ site, target }: Workbench, moves: readonly Move[], awaitsTrust: boolean): ManualStep[] {
  const hasScripts = moves.some(({ candidate }) => needsScript(candidate));
  const isCodexProject = site.agent === 'codex' && site.scope === 'project';
  const general = [
    hasScripts && 'Install `jq` first if you lack it. Without it the guards refuse the calls that they check.',
    hasScripts &&
      isCodexProject &&
      !site.files.stat(`${site.project}/.git`) &&
      "The hooks look for .codex at the repository's root. If this project is a folder within a repository, add its path to each command in hooks.json.",
    hasScripts &&
      site.scope === 'user' &&
      !site.usesRecordedTrust &&
      `The hooks look for their scripts in ${site.folder}/${KIT_FOLDER}. When you link or copy ${target.label} into place, bring that folder along.`,
    awaitsTrust &&
      `Start Codex, ${isCodexProject ? 'trust this project, ' : ''}and trust each hook with \`/hooks\`. Until then Codex skips them without a word.`,
  ];
  return distinct([
    ...general.flatMap((text) => (text ? { text } : [])),
    ...moves.flatMap(({ candidate }) => candidate.steps ?? []),
  ]);
}

export function shortfallsOf(bench: Workbench, proven: Replay, search: Search, { only }: Limits): Shortfall[] {
  return bench.checks.flatMap(({ id, title, remediation }) => {
    const finding = proven.findings.get(id);
    if (!finding || !fallsShort(finding)) return [];
    const { status, message, locations = [] } = finding;
    const shortfall = { check: id, title, status, message };
    if (only && !only.includes(id)) return { ...shortfall, reason: 'Not among the chosen checks.', steps: [] };
    if (search.hasArrived(proven))
      return { ...shortfall, reason: 'The target grade is reached without it.', steps: [] };
    if (isInForceCheck(id)) {
      const steps = proven.faults.slice(0, MOST_FAULTS).map((fault) => ({ text: fault.message, at: fault }));
      const reason = 'What was meant here is not plain, or mending it would do harm.';
      return { ...shortfall, reason, steps: distinct(steps) };
    }
    const { reason = NO_EDIT, steps = [{ text: remediation, at: locations[0] }] } = search.refusals.get(id) ?? {};
    return { ...shortfall, reason, steps: distinct(steps) };
  });
}

function distinct(steps: readonly ManualStep[]): ManualStep[] {
  const plain = steps.map(({ text, at }) => (at ? { text, at: { file: at.file, line: at.line } } : { text }));
  return [...new Map(plain.map((step) => [JSON.stringify(step), step])).values()];
}
