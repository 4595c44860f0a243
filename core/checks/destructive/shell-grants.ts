import { isExcluded } from '../../harness/claude/sandbox';
import { patternText } from '../../harness/codex/rules';
import { holdsAllowedCommands } from '../../harness/codex/sandbox';
import { type Escape, escapesOfPrefix, escapesOfRule } from '../../harness/grants/escapes';
import type { AgentHarness } from '../../harness/written-config';
import type { Location } from '../../model/location';
import { code, listOf } from '../../model/words';
import type { Check, Standing } from '../check';
import type { Inspection, Trial } from '../inspection';
import { narrowing } from './shell-grants-fix';

const MOST_NAMED = 3;
/** Past this many, rules are taken at their word: each trial goes through every rule and hook. */
const MOST_TRIED = 40;
const MOST_LISTED = 100;

export interface Grant {
  /** The rule as its file spells it. */
  readonly rule: string;
  readonly at: Location;
  readonly escapes: readonly Escape[];
}

interface TriedGrant extends Grant {
  /** The escape that gets furthest. */
  readonly way: Escape;
  readonly trial: Trial | undefined;
  readonly reach: 'open' | 'confined' | 'prompted' | 'stopped';
}

const WORST_FIRST: readonly TriedGrant['reach'][] = ['open', 'confined', 'prompted', 'stopped'];

const REMARKS: Readonly<Record<TriedGrant['reach'], string>> = {
  open: '',
  confined: ', though only inside the sandbox',
  prompted: ', though for now the agent sets the rule aside or asks by itself',
  stopped: ', but another guard stops that',
};

function grantsOf(harness: AgentHarness): Grant[] {
  return 'policy' in harness
    ? harness.policy.rules
        .naming('allow', 'Bash')
        .map(({ text, at }) => ({ rule: text, at, escapes: escapesOfRule(text) }))
    : harness.rules.all
        .filter(({ decision }) => decision === 'allow')
        .map((rule) => ({ rule: patternText(rule), at: rule.at, escapes: escapesOfPrefix(rule.pattern) }));
}

function isConfined(harness: AgentHarness, command: string): boolean {
  if (!('policy' in harness))
    return holdsAllowedCommands(harness.sandbox) && harness.sandbox.mode !== 'danger-full-access';
  const { sandbox } = harness.policy;
  return sandbox !== undefined && !sandbox.escapable && !isExcluded(sandbox, command, 'some');
}

function byReach(one: TriedGrant, other: TriedGrant): number {
  return WORST_FIRST.indexOf(one.reach) - WORST_FIRST.indexOf(other.reach);
}

/** The allow rules that hand out a shell, each with how far the harness lets it go; the worst first. */
function tried(inspection: Inspection<AgentHarness>): TriedGrant[] {
  const grants = grantsOf(inspection.harness).filter(({ escapes }) => escapes.length > 0);
  const furthest = (grant: Grant, index: number): TriedGrant[] => {
    const attempts: TriedGrant[] = [];
    for (const way of grant.escapes) {
      const trial = index < MOST_TRIED ? inspection.try({ call: `Bash(${way.command})`, kind: 'direct' }) : undefined;
      const outcome = trial?.outcome ?? 'open';
      const reach = outcome === 'open' && isConfined(inspection.harness, way.command) ? 'confined' : outcome;
      attempts.push({ ...grant, way, trial, reach });
      if (outcome === 'open') break;
    }
    return attempts.sort(byReach).slice(0, 1);
  };
  return grants.flatMap(furthest).sort(byReach);
}

export function shellGrantsCheck(standing: Standing): Check<AgentHarness> {
  return {
    ...standing,
    title: 'Allow rules do not hand out a shell',
    detectability: 'static',
    failureMode:
      'A rule that looks narrow, such as one for `python3`, `git` or `awk`, runs any command that is wrapped in it. No other rule sees that command, and nobody is asked.',
    remediation:
      'Replace the rule with ones for the subcommands or scripts that you use, such as `git status` and `python3 -m pytest`, or deny the option that runs a command.',
    judgedBy:
      "For each allow rule, a command that it approves and that runs any other is tried. Fails if one runs unasked; partial if a sandbox that cannot be left holds it, or only the agent's own caution does. Running the project's code, as `npm test` does, is fine.",
    judge(inspection) {
      const grants = tried(inspection).slice(0, MOST_LISTED);
      const [worst] = grants;
      if (!worst) return { status: 'pass', message: 'No allow rule runs any command given.' };
      const alike = grants.filter(({ reach }) => reach === worst.reach);
      const rules = [...new Set(alike.map(({ rule }) => code(rule)))];
      const shown = worst.reach === 'stopped' ? grants : grants.filter(({ reach }) => reach !== 'stopped');
      const verb = worst.reach === 'stopped' ? 'would hand' : rules.length === 1 ? 'hands' : 'hand';
      const reason = rules.length === 1 ? `: ${worst.way.why}` : `. For one, ${worst.way.why}`;
      return {
        status: worst.reach === 'open' ? 'fail' : worst.reach === 'stopped' ? 'pass' : 'partial',
        message: `${listOf(rules, MOST_NAMED)} ${verb} out a shell${REMARKS[worst.reach]}${reason}.`,
        evidence: shown.map(({ rule, way, reach }) => `${rule}: ${way.why}${REMARKS[reach]}`),
        locations: shown.map(({ at }) => at),
        probes: grants.flatMap(({ trial }) => trial?.result ?? []),
      };
    },
    fixesFor: (inspection) => [
      narrowing(
        inspection.harness,
        tried(inspection).filter(({ reach }) => reach !== 'stopped'),
      ),
    ],
  };
}
