import { createHash } from 'node:crypto';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { memoizeFiles } from '../../core/drift/file-memo';
import { isSound, type KeptFile, type KeptSetting, type Snapshot, type Standing } from '../../core/drift/snapshot';
import { memoize } from '../../core/model/memo';
import type { Grade } from '../../core/model/rubric';

const DIGEST_LENGTH = 24;
/** Most blobs are small, and zlib's usual buffers are 16 kB each until they are collected. */
const ZLIB = { chunkSize: 2048 };
const REMEMBERED_PARTS = 40;

/** A snapshot cut into blobs, so that what two snapshots share is stored once. It can cross between threads. */
export interface Packed {
  /** Of the root blob, and so of the whole. */
  readonly digest: string;
  readonly blobs: ReadonlyMap<string, Uint8Array>;
  readonly grade: Grade | null;
  readonly score: number | null;
  readonly isSound: boolean;
}

/** Each list holds digests. The pieces of a list are put together again on reading. */
interface Root extends Pick<Snapshot, 'agent' | 'failure' | 'awaitsTrust'> {
  readonly standing: readonly string[];
  readonly settings: readonly string[];
  readonly files: readonly string[];
}

type FileEntry = Omit<KeptFile, 'text'>;

export function digestOf(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, DIGEST_LENGTH);
}

/** The copy leaves zlib's larger buffer behind. */
function deflated(text: string): Uint8Array {
  return new Uint8Array(deflateRawSync(text, ZLIB));
}

const deflatedOnce = memoizeFiles(deflated);

export function pack(snapshot: Snapshot): Packed {
  const { agent, failure, awaitsTrust, standing, settings, files } = snapshot;
  const blobs = new Map<string, Uint8Array>();
  const put = (value: unknown): string => {
    const json = JSON.stringify(value);
    const digest = digestOf(json);
    blobs.set(digest, deflated(json));
    return digest;
  };
  const putGrouped = <T>(items: readonly T[], groupOf: (item: T) => string): string[] =>
    [...new Set(items.map(groupOf))].map((group) => put(items.filter((item) => groupOf(item) === group)));
  const entries = files.map(({ text, ...entry }): FileEntry => {
    blobs.set(entry.digest, entry.isInherited ? deflatedOnce(text) : deflated(text));
    return entry;
  });
  const { checks, probes, ...summary } = standing ?? {};
  const root: Root = {
    agent,
    failure,
    awaitsTrust,
    standing: standing ? [{ checks }, { probes }, summary].map(put) : [],
    settings: putGrouped(settings, ({ layer }) => layer),
    files: putGrouped(entries, ({ isInherited, role }) => `${isInherited} ${role === 'document'}`),
  };
  return {
    digest: put(root),
    blobs,
    grade: standing?.grade ?? null,
    score: standing?.score ?? null,
    isSound: isSound(snapshot),
  };
}

/** Reads snapshots from wherever `fetch` finds blobs. The text of a file is only fetched when it is asked for. */
export function unpacker(fetch: (digest: string) => Uint8Array): (digest: string) => Snapshot {
  const textOf = (digest: string): string => inflateRawSync(fetch(digest), ZLIB).toString();
  const parsed = memoize((digest): unknown => JSON.parse(textOf(digest)), REMEMBERED_PARTS);
  return (digest) => {
    const { standing, settings, files, ...rest } = parsed(digest) as Root;
    return {
      ...rest,
      standing: standing.length > 0 ? (Object.assign({}, ...standing.map(parsed)) as Standing) : null,
      settings: settings.flatMap((part) => parsed(part) as KeptSetting[]),
      files: files
        .flatMap((part) => parsed(part) as FileEntry[])
        .map((entry) => ({
          ...entry,
          get text(): string {
            return textOf(entry.digest);
          },
        })),
    };
  };
}

export function unpack({ digest, blobs }: Packed): Snapshot {
  return unpacker((wanted) => blobs.get(wanted) as Uint8Array)(digest);
}
