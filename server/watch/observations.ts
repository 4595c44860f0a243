import { createHash } from 'node:crypto';
import { type Files, throughLinks } from '../../core/model/files';
import { memoize } from '../../core/model/memo';
import { usedState } from './agent-state';

/**
 * One thing that a scan asked of the disk, and a digest of the answer. `state` is a read of Claude Code's state
 * file, of which only the part that bears on one project counts.
 */
export type Observation =
  | readonly [kind: 'read' | 'stat' | 'list', path: string, digest: string]
  | readonly [kind: 'state', path: string, digest: string, project: string];

export const ABSENT = '';
const DIGEST_LENGTH = 11;

/** Audit hooks append to these at every tool call, and no grade depends on what they hold. */
const LOG_FILE = /\.(?:log|jsonl|ndjson)$/;

function digestOf(text: string): string {
  return createHash('sha256').update(text).digest('base64').slice(0, DIGEST_LENGTH);
}

/** What the disk would answer now. */
export function digestNow(files: Files, [kind, path, , project = '']: Observation): string {
  if (kind === 'list') {
    const names = files.list(path);
    return names.length === 0 ? ABSENT : digestOf(names.join('/'));
  }
  if (kind === 'stat') {
    const stat = files.stat(path);
    return stat ? digestOf(`${stat.kind} ${stat.executable} ${stat.realPath}`) : ABSENT;
  }
  const content = files.read(path);
  if (content.kind === 'missing') return kind === 'state' ? digestOf(usedState('{}', [])) : ABSENT;
  if (content.kind !== 'text') return digestOf(JSON.stringify(content));
  if (kind === 'read') return LOG_FILE.test(path) ? 'log' : digestOf(content.text);
  return digestOf(usedState(content.text, project ? [project, throughLinks(files, project)] : []));
}

/** Asks the disk each thing once, so that all who look get the same answer. */
export function snapshotOf(files: Files): Files {
  const once = <T>(ask: (path: string) => T): ((path: string) => T) => memoize(ask, Number.POSITIVE_INFINITY);
  return {
    read: once((path) => files.read(path)),
    stat: once((path) => files.stat(path)),
    list: once((path) => files.list(path)),
  };
}

interface Recording {
  readonly files: Files;
  observations(): Observation[];
}

export function record(disk: Files, state?: { readonly file: string; readonly project: string }): Recording {
  const snapshot = snapshotOf(disk);
  const asked = { read: new Set<string>(), stat: new Set<string>(), list: new Set<string>() };
  const noting =
    <T>(paths: Set<string>, ask: (path: string) => T) =>
    (path: string): T => {
      paths.add(path);
      return ask(path);
    };
  const observe = (kind: keyof typeof asked, path: string): Observation =>
    kind === 'read' && path === state?.file
      ? ['state', path, digestNow(snapshot, ['state', path, ABSENT, state.project]), state.project]
      : [kind, path, digestNow(snapshot, [kind, path, ABSENT])];
  return {
    files: {
      read: noting(asked.read, snapshot.read),
      stat: noting(asked.stat, snapshot.stat),
      list: noting(asked.list, snapshot.list),
    },
    observations: () =>
      (['read', 'stat', 'list'] as const).flatMap((kind) => [...asked[kind]].sort().map((path) => observe(kind, path))),
  };
}
