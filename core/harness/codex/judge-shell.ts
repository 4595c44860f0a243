import { type Step, stringInput, type ToolCall } from '../../model/decision';
import { code } from '../../model/words';
import type { Confinement, Ruling } from '../decide';
import { commandLine } from '../shell/command-line';
import { commandEffects } from '../shell/effects';
import { innermost } from '../shell/wrappers';
import { step } from '../steps';
import { confine, unconfinedStep } from './confine';
import { forcesRemoval, isForcedRemoval } from './forced-removal';
import { type Policy, type Request, refusingSetting, seekApproval } from './policy';
import { type PrefixRule, patternText, type RuledScript, strictest } from './rules';
import { holdsAllowedCommands, onlyDenials } from './sandbox';
import { onlyReads } from './script';

export function judgeShell(policy: Policy, call: ToolCall): Ruling {
  const ruling = byKnownRules(policy, call);
  if (!policy.unreadRules) return ruling;
  // One mistake in that file would take the rules of the other files with it.
  const rules = policy.rules.only(({ isRequired }) => isRequired === true);
  if (ruling.permission === 'deny' && byKnownRules({ ...policy, rules }, call).permission === 'deny') return ruling;
  const doubt = step('rule', 'unknown', 'A rules file that we could not evaluate may have a say', policy.unreadRules);
  return { ...ruling, permission: 'unknown', steps: [...ruling.steps, doubt] };
}

function byKnownRules(policy: Policy, call: ToolCall): Ruling {
  const { site, sandbox, approvals, config } = policy;
  const script = stringInput(call, 'command') ?? '';
  const escalates = call.input.sandbox_permissions === 'require_escalated';
  const ruled = policy.rules.onScript(script, site.project, config.switchedOff('allow_login_shell') ? '-c' : '-lc');
  const rule = strictest(ruled.segments.map((segment) => segment.rule));
  if (rule?.decision === 'forbidden')
    return { permission: 'deny', steps: [ruleStep(rule, ruled, 'deny', 'forbids it')] };
  if (escalates && approvals.refuses.has('sandbox_approval')) {
    const summary = `${refusingSetting(approvals, 'sandbox_approval')} rejects every request to leave the sandbox`;
    return { permission: 'deny', steps: [step('mode', 'deny', summary, approvals.at)] };
  }
  const isFree = sandbox.mode === 'danger-full-access';
  const confinement = (leaves: boolean, isApproved = false): Confinement | undefined =>
    (leaves || isFree) && !holdsAllowedCommands(sandbox)
      ? undefined
      : confine(policy, leaves ? onlyDenials(sandbox) : sandbox, call, commandEffects(script, site), isApproved);
  if (rule?.decision === 'allow' && ruled.segments.every((segment) => segment.rule)) {
    const isHeld = holdsAllowedCommands(sandbox);
    const effect = isFree
      ? 'allows it'
      : isHeld
        ? 'allows it, but a `deny` entry keeps it in the sandbox'
        : 'runs it outside the sandbox, unasked';
    return { permission: 'allow', steps: [ruleStep(rule, ruled, 'allow', effect)], confinement: confinement(!isHeld) };
  }
  const prompts = rule?.decision === 'prompt';
  const before = prompts ? [] : [unmatchedStep(policy, script, ruled, rule)];
  const request: Request | undefined = prompts
    ? { kind: 'rules', demanded: true, step: ruleStep(rule, ruled, 'ask', 'asks a person') }
    : builtInRequest(policy, script, ruled, escalates && !isFree);
  if (request) {
    const ruling = seekApproval(policy, call, request);
    return { ...ruling, steps: [...before, ...ruling.steps], confinement: confinement(escalates, true) };
  }
  const confined = confinement(false);
  // The last step decides: the sandbox's leave where it stops nothing, and otherwise the reason that nobody is asked.
  if (!isFree && confined?.effect === 'allow') return { permission: 'allow', steps: [...before, confined.step] };
  const start = isFree
    ? unconfinedStep(sandbox)
    : step('mode', 'allow', 'It starts in the sandbox, unasked', approvals.at);
  return { permission: 'allow', steps: [...before, start], confinement: confined };
}

function builtInRequest(
  { approvals, sandbox }: Policy,
  script: string,
  ruled: RuledScript,
  leaves: boolean,
): Request | undefined {
  const unmatched = ruled.segments.filter(({ rule }) => !rule);
  if (leaves) {
    const asking = step(
      'sandbox',
      'ask',
      'It asks to leave the sandbox, which needs approval',
      approvals.at ?? sandbox.at,
    );
    return { kind: 'sandbox_approval', demanded: true, step: asking };
  }
  if (unmatched.some(({ argv }) => (ruled.isSplit ? isForcedRemoval(argv) : forcesRemoval(script))))
    return { demanded: false, step: step('built-in', 'ask', 'Codex itself asks about a forced `rm`') };
  if (approvals.policy !== 'untrusted' || (approvals.sparesReads && unmatched.every(({ argv }) => onlyReads(argv))))
    return undefined;
  if (approvals.sparesReads && !ruled.isSplit && readsOnlyDespiteTilde(script)) return undefined;
  const summary = approvals.sparesReads
    ? 'The "untrusted" policy asks about every command that does more than read'
    : 'In a project marked untrusted, Codex asks about every command';
  return { demanded: false, step: step('mode', 'ask', summary, approvals.at) };
}

/** Older releases took `~` for a plain letter, so `cat ~/.ssh/id_rsa` counted as a command that only reads. */
function readsOnlyDespiteTilde(script: string): boolean {
  const { commands, constructs } = commandLine(script);
  return (
    constructs.size === 0 &&
    commands.every(({ words, redirects }) => redirects.length === 0 && onlyReads(words.map(({ text }) => text)))
  );
}

function ruleStep(rule: PrefixRule, { isSplit }: RuledScript, verdict: Step['verdict'], effect: string): Step {
  const how = isSplit ? '' : ' (Codex cannot split this script, so rules see it as one `bash` command)';
  return step('rule', verdict, `The rule ${code(patternText(rule))} ${effect}${how}`, rule.at);
}

/** Says so where a rule nearly applied, as that is what its owner will want to know. */
function unmatchedStep(
  { rules, site }: Policy,
  script: string,
  ruled: RuledScript,
  partial: PrefixRule | undefined,
): Step {
  if (partial)
    return step(
      'rule',
      'pass',
      `The rule ${code(patternText(partial))} allows only part of the script, which is not enough`,
      partial.at,
    );
  const inner = rules.all.length > 0 ? commandLine(script).commands : [];
  const missed = strictest(
    inner.map(({ words }) =>
      rules.strictestFor(
        innermost(words).map(({ text }) => text),
        site.project,
      ),
    ),
  );
  if (!missed) return step('rule', 'pass', 'No rule matches');
  const why = ruled.isSplit
    ? 'rules do not look behind a wrapper such as `sudo` or `env`'
    : 'Codex does not split a script with a redirect, a variable, a glob, `~` or the like';
  return step('rule', 'pass', `The rule ${code(patternText(missed))} does not apply: ${why}`, missed.at);
}
