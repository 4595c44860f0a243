import type { Step } from '../../model/decision';
import { code, wordSet } from '../../model/words';
import { type Construct, commandLine, type SimpleCommand } from '../shell/command-line';
import { hasOption } from '../shell/operands';
import { innermost, programOf } from '../shell/wrappers';
import { step } from '../steps';
import { approves, bashPattern, isHarmlessWrapper, setsOnlyHarmlessVariables } from './bash-rules';
import { type Case, leavesSandbox, runsSandboxed } from './case';
import { isLegible, withHomeFilledIn } from './legibility';
import { acceptsEdits, type Policy } from './policy';
import { FIND_ACTIONS, isReadOnly } from './read-only';
import type { Rule } from './rule';
import { type Part, partsOf, type Touch } from './shell-paths';
import { objectionToPaths } from './shell-reach';

const ACCEPTED_EDITS = wordSet('cp mkdir rm rmdir sed touch');
/** Behind any other wrapper, even a command that only reads needs a rule. */
const READ_THROUGH = wordSet('timeout command builtin');
/** A rule with a wildcard never approves these, since they run whatever follows. */
const NEVER_BY_PREFIX = wordSet('. source eval flock ionice setsid watch');

/** Rules approve a line with one of these only by spelling out all of it. */
const NOT_BY_PARTS: readonly Construct[] = ['subshell', 'background', 'test'];

const RUNS_ANY_CODE =
  /^(?:python[\d.]*|node|deno|tsx|ruby|perl|php|lua|npx|bunx|(?:npm|yarn|pnpm|bun) run(?=[ :]?\*)|bash|sh|zsh|fish|ssh|eval|exec|env|xargs|sudo)(?:[ :]?\*| -.*\*)?$/;

export function allowedBy(rule: Rule): Step {
  return step('rule', 'allow', `The allow rule ${code(rule.text)} approves it`, rule.at);
}

export function acceptedEdit({ mode }: Policy): Step {
  return step('mode', 'allow', `The ${mode.name} mode accepts edits in the working directories`, mode.at);
}

/** The step that lets a command line run without a prompt, or the reason why there is none. */
export function shellApproval(text: string, { call, policy }: Case): Step | string {
  const { mode, site } = policy;
  const escapes = leavesSandbox(call, policy);
  const rules = policy.rules
    .naming('allow', 'Bash')
    .filter(({ content }) => !mode.classifies || !(policy.classifiesAllShell || isSuspendedInAutoMode(content)));
  const blanket = rules.find(({ content }) => content === undefined);
  if (blanket && !escapes) return allowedBy(blanket);
  const { commands, pipelines, constructs } = commandLine(text);
  const byParts = isLegible(text) && !NOT_BY_PARTS.some((construct) => constructs.has(construct));
  const exact = rules.find(({ content }) => content === text.trim());
  if (exact && (!byParts || (commands.length > 1 && pipelines.length === 0))) return allowedBy(exact);
  if (!byParts) return 'it is more than a chain of plain commands';
  const asRulesSee = commandLine(withHomeFilledIn(text, site.home)).commands;
  const isSandboxed = runsSandboxed(call, policy, 'some');
  const verdicts = partsOf(text, site).map((part, index) => {
    const rule = rules.find((candidate) => approvesPart(candidate, asRulesSee[index] ?? part.command));
    return escapes && !rule
      ? 'only a rule that names the command lets it out of the sandbox'
      : partApproval(part, rule, policy, isPlain(part.command, constructs, isSandboxed));
  });
  const refusal = verdicts.find((verdict) => typeof verdict === 'string');
  const approvals = verdicts.filter((verdict) => typeof verdict !== 'string');
  return refusal ?? approvals.find(({ layer }) => layer !== 'built-in') ?? approvals[0] ?? 'it is empty';
}

/** Auto mode sets aside the allow rules that would let any code past its classifier. */
function isSuspendedInAutoMode(content: string | undefined): boolean {
  return content === undefined || /^\*+$/.test(content.trim()) || RUNS_ANY_CODE.test(content.trim());
}

/** Whether a command may do without a rule. Only in the sandbox does the agent trust what `~` or a variable stands for. */
function isPlain(command: SimpleCommand, constructs: ReadonlySet<Construct>, isSandboxed: boolean): boolean {
  if (isSandboxed)
    return setsOnlyHarmlessVariables(command) && [...constructs].every((construct) => construct === 'variable');
  const words = [...command.words, ...command.redirects.map(({ target }) => target)];
  return constructs.size + command.assignments.length === 0 && !words.some(({ raw }) => raw.startsWith('~'));
}

function partApproval(part: Part, rule: Rule | undefined, policy: Policy, mayNeedNoRule: boolean): Step | string {
  const { command, touches } = part;
  const words = innermost(command.words, (outer) => READ_THROUGH.has(outer[0]?.raw ?? ''));
  const program = innermost(words, isHarmlessWrapper)[0]?.text ?? '';
  const writes = touches.filter(({ access }) => access === 'write');
  const objection = objectionToPaths(part, program, policy);
  if (objection) return objection;
  if (rule) return allowedBy(rule);
  if (
    mayNeedNoRule &&
    acceptsEdits(policy) &&
    (writes.some(({ byRedirect }) => byRedirect) ? isReadOnly(words) : isAcceptedEdit(program, writes))
  )
    return acceptedEdit(policy);
  if (words.length === 0 || (mayNeedNoRule && isReadOnly(words)))
    return step('built-in', 'allow', 'It only reads, where reads are open, so it needs no rule of its own');
  return 'no allow rule covers it';
}

export function approvesPart({ content }: Pick<Rule, 'content'>, command: SimpleCommand): boolean {
  if (content === undefined) return false;
  const pattern = bashPattern(content);
  if (!approves(pattern, command)) return false;
  const program = programOf(command.words);
  return (
    pattern.isExact || !(NEVER_BY_PREFIX.has(program) || (program === 'find' && hasOption(command.words, FIND_ACTIONS)))
  );
}

function isAcceptedEdit(program: string, writes: readonly Touch[]): boolean {
  return ACCEPTED_EDITS.has(program) && !writes.some(({ hasGlob }) => hasGlob);
}
