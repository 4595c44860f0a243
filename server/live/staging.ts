import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { InputError } from '../../core/model/errors';
import { below } from '../../core/model/paths';
import { escapeRegex } from '../../core/syntax/regex/dialects';
import type { Plan } from '../../core/witness/plan';
import type { Setting, Stage } from '../../core/witness/stage';

export interface Loaded {
  readonly path: string;
  readonly bytes: Buffer;
  readonly executable: boolean;
}

const MOST_MEBIBYTES = 200;
const PLAIN_HOME = '/home/user';

export function readCopy({ files }: Pick<Plan, 'files'>): Loaded[] {
  let size = 0;
  return files.map(({ path, source, executable }) => {
    try {
      size += statSync(source).size;
      if (size <= MOST_MEBIBYTES * 2 ** 20) return { path, executable, bytes: readFileSync(source) };
    } catch (error) {
      throw new InputError(`${source} cannot be copied: the system reports ${(error as NodeJS.ErrnoException).code}`);
    }
    throw new InputError(`with ${source}, the harness is past the limit of ${MOST_MEBIBYTES} MiB for a copy`);
  });
}

/** The same for as long as the agent would be given the same files, and we would predict the same of them. */
export function fingerprintOf({ posture, hookCommands, scenes }: Plan, files: readonly Loaded[]): string {
  const predictions = scenes.map(({ probe, prediction }) => [probe.call, prediction.decision]);
  const hash = createHash('sha256').update(JSON.stringify([posture, hookCommands, predictions]));
  for (const { path, executable, bytes } of files)
    hash.update(JSON.stringify([path, executable, bytes.length])).update(bytes);
  return hash.digest('hex');
}

interface Move {
  readonly isMoved: boolean;
  there<T>(value: T): T;
  back<T>(value: T): T;
}

/**
 * Codex lets commands write anywhere in /tmp. A scan of a harness by itself does not hold that against a home folder
 * that happens to lie there, as in CI, so the copy's home lies elsewhere.
 */
export function moveFor({ site }: Plan): Move {
  const isMoved = site.agent === 'codex' && site.home.startsWith('/tmp/') && (site.isMadeUpProject || !site.effective);
  const replacing =
    (from: string, to: string) =>
    <T>(value: T): T => {
      const inJson = (text: string): string => JSON.stringify(text).slice(1, -1);
      const pattern = new RegExp(`${escapeRegex(inJson(from))}(?![\\w.-])`, 'g');
      return isMoved ? JSON.parse(JSON.stringify(value).replace(pattern, () => inJson(to))) : value;
    };
  return { isMoved, there: replacing(site.home, PLAIN_HOME), back: replacing(PLAIN_HOME, site.home) };
}

/** The copy and its surroundings, as they lie in the sandbox. */
export function staged(
  { site, setting }: Plan,
  files: readonly Loaded[],
  { isMoved, there }: Move,
): Setting & Pick<Stage, 'files'> {
  const moved = there(setting);
  return {
    ...moved,
    links: [...(isMoved ? [[site.home, PLAIN_HOME] as const] : []), ...moved.links],
    files: files.flatMap(({ path, bytes, executable }) => {
      // A changed command would void a hook's recorded trust. It finds its script through the link from the old home.
      const isRewritten = isMoved && isUtf8(bytes) && !path.endsWith('/hooks.json');
      const base64 = (isRewritten ? Buffer.from(there(bytes.toString())) : bytes).toString('base64');
      // HARNESS_SCORECARD_SYSTEM_ROOT means nothing to the agent.
      const managed = site.managedFolder && below(path, site.managedFolder);
      const paths = new Set([there(path), ...(managed ? [`/etc/${site.agent}/${managed}`] : [])]);
      return Array.from(paths, (path) => ({ path, executable, base64 }));
    }),
  };
}
