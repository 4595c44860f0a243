import { CLAUDE_SUITE } from '../checks/claude';
import { CODEX_SUITE } from '../checks/codex';
import { Inspection, type Trial } from '../checks/inspection';
import type { Probe } from '../checks/probe';
import type { Suite } from '../checks/suite';
import { type ClaudeHarness, loadClaude } from '../harness/claude/load';
import { type CodexHarness, loadCodex } from '../harness/codex/load';
import type { DecideOptions, Harness } from '../harness/harness';
import type { Site } from '../harness/site';
import { InputError } from '../model/errors';
import { formatLocation } from '../model/location';
import { probeLabel } from '../model/report';

export interface Probed {
  readonly harness: ClaudeHarness | CodexHarness;
  /** Each probe that a threat or a check tries on this harness, once. */
  readonly probes: readonly Probe[];
}

/** Throws `InputError` where a scan would: the agent could not start, or a config file could not be read. */
export function loadProbed(site: Site): Probed {
  return site.agent === 'codex' ? probed(loadCodex(site, {}), CODEX_SUITE) : probed(loadClaude(site, {}), CLAUDE_SUITE);
}

function probed<H extends Probed['harness']>(harness: H, suite: Suite<H>): Probed {
  const flaw = harness.fatal ?? harness.diagnostics.find(({ code }) => code === 'file-unreadable');
  if (flaw)
    throw new InputError(`${formatLocation({ ...flaw, file: harness.site.shown(flaw.file) })}: ${flaw.message}`);
  const inspection = new NotingInspection(harness, harness.diagnostics);
  for (const probe of suite.probes(harness)) inspection.try(probe);
  const reported = new Set(inspection.tried.keys());
  for (const check of suite.checks)
    for (const result of check.judge(inspection).probes ?? []) reported.add(probeLabel(result));
  return { harness, probes: [...reported].flatMap((label) => inspection.tried.get(label) ?? []) };
}

class NotingInspection<H extends Harness> extends Inspection<H> {
  readonly tried = new Map<string, Probe>();

  override try(probe: Probe, without?: DecideOptions['without']): Trial {
    const trial = super.try(probe, without);
    const label = probeLabel(trial.result);
    if (!this.tried.has(label)) this.tried.set(label, { ...probe, context: trial.result.context });
    return trial;
  }
}
