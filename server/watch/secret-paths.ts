import type { Files } from '../../core/model/files';
import { isInside } from '../../core/model/paths';
import { redact, redactFile } from '../../core/redact';
import { ABSENT, type Observation } from './observations';

const WORD = /[\p{L}\p{N}]{4,}/gu;

/**
 * Whether a path that a scan asked about may give a secret away. A guard can look for `/tmp/$TOKEN.lock`, where
 * only the file that sets the variable tells that it is a secret. `kept` is the redacted text that is stored anyway.
 */
export function namesSecret(
  observations: readonly Observation[],
  { files, home }: { readonly files: Files; readonly home: string },
  kept: readonly string[],
): boolean {
  const belowHome = (path: string): string => (isInside(path, home) ? path.slice(home.length) : path);
  const names = new Set(observations.flatMap(([, path]) => belowHome(path).split('/')));
  if ([...names].some((name) => redact(`/${name}`, '/') !== `/${name}`)) return true;

  const wordsOf = (some: readonly Observation[]): Set<string> =>
    new Set(some.flatMap(([, path]) => path.match(WORD) ?? []));
  const present = observations.filter(([, , digest]) => digest !== ABSENT);
  const onDisk = wordsOf(present);
  const doubtful = [...wordsOf(observations)].filter(
    (word) => !onDisk.has(word) && !kept.some((text) => text.includes(word)),
  );
  return present.some(([kind, path]) => {
    const content = kind === 'read' ? files.read(path) : undefined;
    if (content?.kind !== 'text') return false;
    const held = doubtful.filter((word) => content.text.includes(word));
    const redacted = held.length > 0 ? redactFile(path, content.text, home) : '';
    return held.some((word) => !redacted.includes(word));
  });
}
