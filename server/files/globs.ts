import { escapePath, globSync, isDynamicPattern } from 'tinyglobby';
import type { TargetRequest } from '../../core/harness/target';
import type { Machine } from '../../core/model/machine';
import { expandHome } from '../../core/model/paths';
import { requestFor } from './machine';

/** The folders that a glob matches, sorted. Anything else, and a glob that matches none, stands for itself. */
export function requestsFor(typed: string, machine: Machine): TargetRequest[] {
  const literal = requestFor(typed, machine);
  if (!isDynamicPattern(typed) || machine.files.stat(literal.path)) return [literal];
  const pattern = expandHome(typed, escapePath(machine.home));
  const matches = globSync(pattern, {
    onlyDirectories: true,
    expandDirectories: false,
    absolute: pattern.startsWith('/'),
    ignore: typed.includes('**') ? ['**/node_modules/**'] : [],
  });
  return matches.length > 0
    ? matches.map((match) => requestFor(match, machine)).sort((one, other) => (one.label < other.label ? -1 : 1))
    : [literal];
}
