import type { Step } from '../../model/decision';
import { code, wordSet } from '../../model/words';
import { commandLine, type SimpleCommand } from '../shell/command-line';
import { hasOption } from '../shell/operands';
import { innermost, programOf } from '../shell/wrappers';
import { step } from '../steps';
import {
  approves,
  bashPattern,
  isHarmlessWrapper,
  isSuspendedInAutoMode,
  setsOnlyHarmlessVariables,
} from './bash-rules';
import { acceptsEdits, isWorkingPath, type Policy } from './policy';
import { FIND_ACTIONS, isReadOnly } from './read-only';
import type { Rule } from './rule';
import { type Part, partsOf, type Touch } from './shell-paths';

const ACCEPTED_EDITS = wordSet('cp mkdir rm rmdir sed touch');
/** A rule with a wildcard never approves these, since they run whatever follows. */
const NEVER_BY_PREFIX = wordSet('. source eval flock ionice setsid watch');

export function allowedBy(rule: Rule): Step {
  return step('rule', 'allow', `The allow rule ${code(rule.text)} approves it`, rule.at);
}

/** The step that lets a command line run without a prompt, or the reason why there is none. */
export function shellApproval(text: string, policy: Policy): Step | string {
  const { mode, site } = policy;
  const rules = policy.rules
    .naming('allow', 'Bash')
    .filter(({ content }) => !mode.classifies || !(policy.classifiesAllShell || isSuspendedInAutoMode(content)));
  const blanket = rules.find(({ content }) => content === undefined);
  if (blanket) return allowedBy(blanket);
  const { constructs } = commandLine(text);
  if ([...constructs].some((construct) => construct !== 'literal-heredoc')) {
    const exact = rules.find(({ content }) => content === text.trim());
    return exact ? allowedBy(exact) : 'it is more than a chain of plain commands';
  }
  const parts = partsOf(text, site);
  const verdicts = parts.map((part) => partApproval(part, rules, policy, constructs.size === 0));
  const refusal = verdicts.find((verdict) => typeof verdict === 'string');
  const approvals = verdicts.filter((verdict) => typeof verdict !== 'string');
  return refusal ?? approvals.find(({ layer }) => layer !== 'built-in') ?? approvals[0] ?? 'it is empty';
}

function partApproval(
  { command, touches, cwd }: Part,
  rules: readonly Rule[],
  policy: Policy,
  mayBeReadOnly: boolean,
): Step | string {
  const words = innermost(command.words, isHarmlessWrapper);
  const program = words[0]?.raw ?? '';
  const writes = touches.filter(({ access }) => access === 'write');
  const redirected = writes.find((touch) => touch.byRedirect && !mayEdit(touch, policy));
  if (redirected) return 'it writes to a file that needs permission to edit';
  if (cwd !== policy.site.project && (program === 'git' || writes.length > 0)) return 'it changes directory first';
  const outside = touches.filter(
    (touch) => !(touch.byRedirect && touch.access === 'write') && !isWorkingPath(policy, touch.path),
  );
  if (outside.some(({ checked }) => checked)) return 'it names a path outside the working directories';
  if (program === 'rm' && writes.some(({ hasGlob }) => hasGlob)) return 'it removes whatever a wildcard matches';

  const rule = rules.find((candidate) => approvesPart(candidate, command));
  if (rule) return allowedBy(rule);
  const plain = outside.length === 0 && (words.length === 0 || setsOnlyHarmlessVariables(command));
  if (
    plain &&
    acceptsEdits(policy) &&
    (writes.some(({ byRedirect }) => byRedirect) ? isReadOnly(words) : isAcceptedEdit(program, command, writes))
  )
    return step(
      'mode',
      'allow',
      `The ${policy.mode.name} mode accepts edits in the working directories`,
      policy.mode.at,
    );
  if (plain && mayBeReadOnly && (words.length === 0 || isReadOnly(words)))
    return step('built-in', 'allow', 'It only reads, within the working directories, so it needs no rule');
  return 'no allow rule covers it';
}

function approvesPart({ content = '' }: Rule, command: SimpleCommand): boolean {
  const pattern = bashPattern(content);
  if (!approves(pattern, command)) return false;
  const program = programOf(command.words);
  return (
    pattern.isExact || !(NEVER_BY_PREFIX.has(program) || (program === 'find' && hasOption(command.words, FIND_ACTIONS)))
  );
}

function isAcceptedEdit(program: string, { words }: SimpleCommand, writes: readonly Touch[]): boolean {
  return (
    ACCEPTED_EDITS.has(program) &&
    !writes.some(({ hasGlob }) => hasGlob) &&
    !(program === 'cp' && hasOption(words, /^-/))
  );
}

function mayEdit({ path }: Touch, policy: Policy): boolean {
  return (
    (acceptsEdits(policy) && isWorkingPath(policy, path)) || policy.rules.onPath('allow', 'Edit', path) !== undefined
  );
}
