import { memoize } from '../../../model/memo';
import { shellPattern } from '../../../syntax/regex/glob';
import { matches } from '../../patterns';
import { isUncertain } from '../../unknown';
import { textOf } from '../runtime/conversions';
import type { Interpreter } from '../runtime/interpreter';
import { withItems } from '../runtime/iteration';
import { type Body, library } from '../runtime/signatures';
import { pathText } from './files';

/** Unlike a shell's, these patterns have no escapes, groups or character classes. */
const regexFor = memoize((pattern): RegExp | undefined =>
  /\[[^\]]*[\\^[()|]/.test(pattern)
    ? undefined
    : shellPattern(pattern.replace(/[\\()|]/g, '\\$&').replace(/\*+/g, '*')),
);

export function matchesWildcard({ run }: Interpreter, name: string, pattern: string): boolean {
  if (isUncertain(pattern)) return run.choose(pattern);
  return matches(run, regexFor(pattern) ?? run.unsupported(`the pattern \`${pattern}\``), name);
}

const fnmatch: Body = (py, name, pattern) => matchesWildcard(py, pathText(py, name), pathText(py, pattern));

export const FNMATCH = library({
  'fnmatch(name, pattern)': fnmatch,
  'fnmatchcase(name, pattern)': (py, name, pattern) => matchesWildcard(py, textOf(py, name), textOf(py, pattern)),
  'filter(names, pattern)': (py, names, pattern) =>
    withItems(py, names, (items) => items.filter((name) => fnmatch(py, name, pattern))),
});
