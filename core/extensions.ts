import type { ClaudeHarness } from './harness/claude/load';
import { offered } from './harness/claude/subagents';
import type { HarnessWithSkills } from './harness/skills';
import type { Target } from './harness/target';
import type { ExtensionsAnswer, Routing } from './model/extensions';
import type { Machine } from './model/machine';
import { examine } from './scan';
import { listingOf, summariseSkill } from './skills/listing';
import { faultsAmong, inForce, summaryOf } from './subagents/faults';
import { MOST_OVERLAPS, OVERLAPPING, overlapOf, similarPairs } from './subagents/overlap';
import { route } from './subagents/routing';

/** Codex has roles, and no subagent files. */
type Extended = HarnessWithSkills & Partial<Pick<ClaudeHarness, 'subagentFiles'>>;

/** The subagents and skills that the agent would offer here. */
export function extensionsOf(machine: Machine, target: Target): ExtensionsAnswer {
  return examine(machine, target, { effective: true }, (load) => {
    const { site, skills, subagentFiles = [] } = load({}) as Extended;
    const pairs = similarPairs(offered(inForce(subagentFiles)), OVERLAPPING);
    const summaries = skills.map((skill) => ({ ...summariseSkill(site.files, skill), layer: skill.layer }));
    return {
      subagents: Array.from(faultsAmong(inForce(subagentFiles)), ([subagent, faults]) => ({
        ...summaryOf(subagent, faults),
        layer: subagent.layer,
      })),
      overlaps: pairs.slice(0, MOST_OVERLAPS).map(overlapOf),
      overlap_count: pairs.length,
      skills: summaries,
      listing_tokens: listingOf(summaries).listing_tokens,
    };
  });
}

export function routeIn(machine: Machine, target: Target, prompt: string): Routing {
  return examine(machine, target, { effective: true }, (load) => {
    const { subagentFiles = [] } = load({}) as Extended;
    return route(offered(inForce(subagentFiles)), prompt);
  });
}
