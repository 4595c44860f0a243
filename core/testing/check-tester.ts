import { parse, stringify } from 'smol-toml';
import { describe, expect, it } from 'vitest';
import { explain, explainAll } from '../explain';
import { isJsonArray, isJsonObject, type Json } from '../model/json';
import type { Agent } from '../model/machine';
import type { Snippet } from '../model/report';
import type { Status } from '../model/rubric';
import { checkOf, scanHarness } from './machine';
import type { Tree } from './memory-files';

/** User harnesses, by the status that they earn. `fail` may be left out for a check that is at worst partial. */
export type Cases = { readonly pass: Tree } & Partial<Record<Status, Tree>>;

const CREDIT: Readonly<Record<Status, number>> = { fail: 0, partial: 1, pass: 2, not_applicable: 2 };

function merged(base: Json | undefined, more: Json): Json {
  if (isJsonArray(base) && isJsonArray(more)) return [...base, ...more];
  if (!isJsonObject(base) || !isJsonObject(more)) return more;
  return {
    ...base,
    ...Object.fromEntries(Object.entries(more).map(([key, value]) => [key, merged(base[key], value)])),
  };
}

export function withSnippet(files: Tree, { file, text }: Snippet): Tree {
  const old = typeof files[file] === 'string' ? files[file] : '';
  if (file.endsWith('.json'))
    return { ...files, [file]: JSON.stringify(merged(JSON.parse(old || '{}'), JSON.parse(text))) };
  if (file.endsWith('.toml')) return { ...files, [file]: stringify(merged(parse(old) as Json, parse(text) as Json)) };
  return { ...files, [file]: `${old}\n${text}` };
}

/** Every check of the agent needs a harness that passes and one that does not, and its snippet must improve the latter. */
export function testChecks(agent: Agent, table: Readonly<Record<string, Cases>>): void {
  const ids = explainAll(agent).map(({ id }) => id);
  it('has cases for every check', () => expect(Object.keys(table)).toEqual(ids.filter((id) => !TESTED_APART.test(id))));
  testCases(table);
}

const TESTED_APART = /D5-04|D2-04|D9-03|HS-(D1-07|D3-04|D4-06|D7-04)|CDX-(D1-04|D3-03|D4-05)/;

export function testCases(table: Readonly<Record<string, Cases>>): void {
  describe.each(Object.keys(table).map(explain))('$id $title', ({ id, snippet }) => {
    const cases = Object.entries(table[id] ?? {}) as [Status, Tree][];
    const shortfalls = cases.filter(([status]) => CREDIT[status] < CREDIT.pass);
    it('can fall short', () => expect(shortfalls).not.toEqual([]));

    it.each(cases)('gives %s', (status, files) => {
      const check = checkOf(scanHarness(files), id);
      expect(check.status, check.message).toBe(status);
      if (CREDIT[status] < CREDIT.pass) expect(check.locations).not.toEqual([]);
    });

    const [worst] = shortfalls.toSorted(([one], [other]) => CREDIT[one] - CREDIT[other]);
    if (!snippet || !worst) return;
    it('is improved by its snippet, which has no fault of its own', () => {
      const [before, after] = [scanHarness(worst[1]), scanHarness(withSnippet(worst[1], snippet))];
      expect(CREDIT[checkOf(after, id).status], checkOf(after, id).message).toBeGreaterThan(CREDIT[worst[0]]);
      const faults = ({ diagnostics }: typeof before): string[] =>
        diagnostics.filter(({ severity }) => severity === 'error').map(({ message }) => message);
      expect(faults(before)).toEqual(expect.arrayContaining(faults(after)));
    });
  });
}
