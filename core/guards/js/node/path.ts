import { isAbsolute } from '../../../model/paths';
import { hasWildHole, isUncertain } from '../../unknown';
import { namespace } from '../library/define';
import { requireText } from '../runtime/conversions';
import { derivedText, opaqueOf } from '../runtime/opaque';
import type { Realm } from '../runtime/realm';
import { type JsObject, type Native, objectOf, type Value } from '../runtime/values';

/* Node's POSIX rules. `pathe` would not do: it takes a backslash for a separator. */

const ALREADY_NORMAL = /^(?:\/(?!\.\.?(?:\/|$))[^/]+)+$/;

function normalize(realm: Realm, path: string): string {
  // The names in a hole are not tidied, as those of known text are.
  realm.run.inexact ||= hasWildHole(path);
  if (ALREADY_NORMAL.test(realm.run.bounded(path))) return path;
  const absolute = path.startsWith('/');
  const names: string[] = [];
  for (const name of path.split('/')) {
    const last = names.at(-1);
    if (name === '..' && last !== undefined && isUncertain(last)) return derivedText(realm, path);
    if (name === '..' && last !== undefined && last !== '..') names.pop();
    else if (name !== '' && name !== '.' && (name !== '..' || !absolute)) names.push(name);
  }
  const body = names.join('/') || (absolute ? '' : '.');
  return (absolute ? '/' : '') + body + (body !== '' && path.endsWith('/') ? '/' : '');
}

export function resolvePath(realm: Realm, ...parts: string[]): string {
  const all = [realm.cwd, ...parts];
  // A part that starts with a hole may be absolute.
  const start = all.findLastIndex((part) => isAbsolute(part) || hasWildHole(part.charAt(0)));
  const path = normalize(realm, all.slice(Math.max(start, 0)).filter(Boolean).join('/'));
  return path.length > 1 && path.endsWith('/') ? path.slice(0, -1) : path;
}

function withoutTrailingSlashes(path: string): string {
  let end = path.length;
  while (end > 0 && path[end - 1] === '/') end -= 1;
  return path.slice(0, end);
}

function lastName(path: string): string {
  const trimmed = withoutTrailingSlashes(path);
  return trimmed.slice(trimmed.lastIndexOf('/') + 1);
}

export function folderOf(path: string): string {
  const slash = withoutTrailingSlashes(path).lastIndexOf('/');
  if (slash <= 0) return path.startsWith('/') ? '/' : '.';
  return slash === 1 && path.startsWith('/') ? '//' : path.slice(0, slash);
}

function extensionOf(path: string): string {
  const name = lastName(path);
  const dot = name.lastIndexOf('.');
  return dot <= 0 || name === '..' ? '' : name.slice(dot);
}

function baseName(path: string, suffix = ''): string {
  const name = lastName(path);
  if (suffix !== '' && suffix === path) return '';
  return suffix !== '' && name !== suffix && name.endsWith(suffix) ? name.slice(0, -suffix.length) : name;
}

function relative(realm: Realm, from: string, to: string): string {
  const [source, target] = [resolvePath(realm, from), resolvePath(realm, to)];
  if (isUncertain(source + target)) return derivedText(realm, source + target);
  const [up, down] = [source.split('/').filter(Boolean), target.split('/').filter(Boolean)];
  let shared = 0;
  while (shared < up.length && up[shared] === down[shared]) shared += 1;
  return [...up.slice(shared).map(() => '..'), ...down.slice(shared)].join('/');
}

function onPaths(compute: (realm: Realm, ...paths: string[]) => Value, needed = 1): Native {
  return (realm, args) => {
    const given = args.length < needed ? [...args, undefined] : args;
    return compute(realm, ...given.map((argument) => realm.run.bounded(requireText(realm, argument))));
  };
}

/** For what depends on the last name alone, which holes further up leave known. */
function ofLastName(
  compute: (path: string, suffix?: string) => string,
): (realm: Realm, path: string, suffix?: string) => string {
  return (realm, path, suffix) =>
    isUncertain(lastName(path) + (suffix ?? '')) ? derivedText(realm, path + (suffix ?? '')) : compute(path, suffix);
}

function folderName(realm: Realm, path: string): string {
  return hasWildHole(lastName(path)) ? derivedText(realm, path) : folderOf(path);
}

function parse(realm: Realm, path: string): Value {
  const [base, ext] = [ofLastName(baseName)(realm, path), ofLastName(extensionOf)(realm, path)];
  if (isUncertain(path) || path.startsWith('//'))
    return opaqueOf(realm.run.unknown('the parts of a path', path), 'object');
  const dir = withoutTrailingSlashes(path).includes('/') || path === '/' ? folderOf(path) : '';
  return objectOf({
    root: path.startsWith('/') ? '/' : '',
    dir,
    base,
    ext,
    name: base.slice(0, base.length - ext.length),
  });
}

export function pathModule(): JsObject {
  const basename = onPaths(ofLastName(baseName));
  const module = namespace('path', {
    sep: '/',
    delimiter: ':',
    join: onPaths((realm, ...parts) => normalize(realm, parts.filter(Boolean).join('/')), 0),
    resolve: onPaths(resolvePath, 0),
    normalize: onPaths(normalize),
    relative: onPaths(relative, 2),
    parse: onPaths(parse),
    // Only the first argument counts, so that these can be given to `map`.
    dirname: (realm, [path]) => folderName(realm, requireText(realm, path)),
    extname: (realm, [path]) => ofLastName(extensionOf)(realm, requireText(realm, path)),
    basename: (realm, [path, suffix]) => basename(realm, suffix === undefined ? [path] : [path, suffix], undefined),
    isAbsolute: (realm, [given]) => {
      const path = requireText(realm, given);
      return isUncertain(path.charAt(0)) ? realm.run.choose(path, true) : isAbsolute(path);
    },
  });
  module.define('posix', module);
  return module;
}
