import { dirname } from 'pathe';
import { absolutePath, isInside } from '../../model/paths';
import type { SimpleCommand } from '../shell/command-line';
import { hasOption, operandsOf } from '../shell/operands';
import { inlineScript, innermost, programOf } from '../shell/wrappers';
import type { Site } from '../site';
import { keepsPathsVisible, partsOf } from './shell-paths';

/** The target of an `rm` that the agent asks about in every mode. */
export function criticalRemoval(text: string, site: Site): string | undefined {
  for (const { command, cwd } of partsOf(text, site)) {
    const launched = innermost(command.words);
    const script = programOf(launched) === 'eval' ? undefined : inlineScript(launched);
    const target = script === undefined ? criticalOperand(command, cwd, site) : criticalRemoval(script, site);
    if (target) return target;
  }
  return undefined;
}

function criticalOperand(command: SimpleCommand, cwd: string, site: Site): string | undefined {
  const words = innermost(command.words, (outer) => keepsPathsVisible(outer) || programOf(outer) === 'builtin');
  if (!/^rm(dir)?$/.test(programOf(words))) return undefined;
  const operands = operandsOf(words);
  const unknown = operands.filter(({ path }) => path === undefined);
  // One operand that it cannot read keeps the agent from judging the others.
  if (unknown.length === 0) return operands.find(({ path = '' }) => isCritical(path, cwd, site))?.raw;
  const isRecursive = hasOption(words, /^(-[a-zA-Z]*[rR]|--recursive)/);
  // An empty variable would leave the root, and a command may print anything.
  return unknown.find(({ text }) => /^\$\{?\w+\}?\/\*?$/.test(text) || (isRecursive && /^\$\(.*\)$/.test(text)))?.raw;
}

function isCritical(path: string, cwd: string, { home, project }: Site): boolean {
  // After a `cd` the agent does not work out where a relative path leads, and goes by its look.
  if (cwd !== project && !/^[/~]/.test(path)) return /(^|\/)(\*|\.\.?\/?)$/.test(path);
  const folder = absolutePath(path.replace(/(^|\/)\*$/, '$1'), cwd, home);
  return folder === home || dirname(folder) === '/' || isInside(project, folder);
}
