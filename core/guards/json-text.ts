import type { Json } from '../model/json';
import type { Run } from './run';
import { hasWildHole, isUncertain, tamed, untamed } from './unknown';

export type JsonReading = { readonly kind: 'value'; readonly value: Json } | { readonly kind: 'invalid' | 'unknown' };

/** Parses JSON that may have holes inside its strings. */
export function readJson(run: Run, text: string): JsonReading {
  run.disk.noteParse(text);
  const uncertain = isUncertain(text);
  if (uncertain && hasWildHole(text)) return { kind: 'unknown' };
  try {
    return { kind: 'value', value: JSON.parse(uncertain ? untamed(text) : text) as Json };
  } catch {
    return { kind: uncertain ? 'unknown' : 'invalid' };
  }
}

/** Encoding escapes whatever a hole stands for. */
export function writeJson(value: Json, indent?: number): string {
  return tamed(JSON.stringify(value, null, indent));
}
