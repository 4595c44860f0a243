import { dirname } from 'pathe';
import { escapePath, globSync, isDynamicPattern } from 'tinyglobby';
import type { TargetRequest } from '../../core/harness/target';
import type { Machine } from '../../core/model/machine';
import { expandHome } from '../../core/model/paths';
import { requestFor } from './machine';

/** The folders that a glob matches, sorted. Anything else, and a glob that matches none, stands for itself. */
export function requestsFor(typed: string, machine: Machine): TargetRequest[] {
  const literal = requestFor(typed, machine);
  if (!isDynamicPattern(typed) || machine.files.stat(literal.path)) return [literal];
  const pattern = expandHome(typed, escapePath(machine.home)).replace(/\/+$/, '');
  // tinyglobby enters a link to a folder but never lists it, so folders are found by their entries.
  const entries = globSync([`${pattern}/*`, `${pattern}/.*`], {
    onlyFiles: false,
    expandDirectories: false,
    absolute: pattern.startsWith('/'),
    // Without `dot`, it misses `a/.claude` for `a/**/.claude`.
    ...(typed.includes('**') && { dot: true, ignore: ['**/node_modules/**', '**/.git/**'] }),
  });
  const folders = [...new Set(entries.map(dirname))].sort();
  return folders.length > 0 ? folders.map((folder) => requestFor(folder, machine)) : [literal];
}
