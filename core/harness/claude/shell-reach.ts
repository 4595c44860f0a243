import { acceptsEdits, isWorkingPath, type Policy } from './policy';
import { writeWall } from './sandbox-paths';
import { copiesWithOptions, type Part, type Touch } from './shell-paths';
import { isProtectedPath } from './vocabulary';

/** `..` after the name of a folder. */
const BACKS_OUT = /[^./]\/\.\.(?:\/|$)/;

/** Why the files that a command names keep it from running unasked, even under a rule for the command. */
export function objectionToPaths(
  { command, touches, hasMoved }: Part,
  program: string,
  policy: Policy,
): string | undefined {
  const writes = touches.filter(({ access }) => access === 'write');
  if (writes.some((touch) => touch.byRedirect && !mayRedirectTo(touch, policy)))
    return 'it writes to a file that needs permission to edit';
  if (hasMoved && (program === 'git' || writes.length > 0)) return 'it changes directory first';
  if (writes.some(({ checked, path }) => checked && isProtectedPath(path))) return 'it writes to a protected path';
  if (touches.some((touch) => isOutOfBounds(touch, program, policy)))
    return 'it names a path outside the working directories';
  if (touches.some(({ checked, raw }) => checked && BACKS_OUT.test(raw))) return 'a link could take its `..` anywhere';
  if (program === 'rm' && writes.some(({ hasGlob }) => hasGlob)) return 'it removes whatever a wildcard matches';
  return copiesWithOptions(command) ? 'its options hide which files it changes' : undefined;
}

function mayRedirectTo({ path, raw }: Touch, policy: Policy): boolean {
  // The agent will not vouch for where a `~` in a redirect leads.
  if (raw.startsWith('~')) return false;
  return (acceptsEdits(policy) && isWorkingPath(policy, path)) || isOpenToEdits(path, policy);
}

/** An allow rule for a path opens it to the shell too. */
function isOutOfBounds(
  { path, access, checked, byRedirect, needsEdit }: Touch,
  program: string,
  policy: Policy,
): boolean {
  if (!checked || (byRedirect && access === 'write') || isWorkingPath(policy, path)) return false;
  if (needsEdit) return !isOpenToEdits(path, policy);
  return !policy.rules.onPath('allow', 'Read', path) && !(program === 'sed' && isOpenToEdits(path, policy));
}

/** Beyond the working directories, what the sandbox lets commands write counts as an allow rule. */
function isOpenToEdits(path: string, policy: Policy): boolean {
  const { rules, sandbox } = policy;
  if (rules.onPath('allow', 'Edit', path)) return true;
  return sandbox !== undefined && !isWorkingPath(policy, path) && !writeWall(path, policy, sandbox.at);
}
