import { parse, stringify } from 'smol-toml';
import { describe, expect, it } from 'vitest';
import { ADAPTERS } from '../agents';
import { candidatesOf } from '../checks/check';
import { Inspection } from '../checks/inspection';
import { explain } from '../explain';
import { applyEdits } from '../fix/apply';
import { requireTargets } from '../harness/target';
import { isJsonArray, isJsonObject, type Json } from '../model/json';
import { AGENTS } from '../model/machine';
import type { Report, Snippet } from '../model/report';
import type { Status } from '../model/rubric';
import { examine } from '../scan';
import { checkOf, machineWith, scanHarness } from './machine';
import type { Tree } from './memory-files';

/**
 * User harnesses, or projects if they have a `.claude/` or `.codex/`, by the status that they earn.
 * `fail` may be left out for a check that is at worst partial.
 */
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

const ROOT = '/dotfiles';

/** The files after the first of the check's candidates that has edits. Undefined where it has only steps to offer. */
export function withFix(files: Tree, id: string): Tree | undefined {
  const machine = machineWith(
    Object.fromEntries(Object.entries(files).map(([name, spec]) => [`${ROOT}/${name}`, spec])),
  );
  const [target] = requireTargets(machine, { path: ROOT, label: ROOT });
  const check = ADAPTERS[target.agent].checks.find((one) => one.id === id);
  let fixed: Tree | undefined;
  examine(machine, target, {}, (load) => {
    const harness = load({});
    const candidates = check ? candidatesOf(check, new Inspection(harness, harness.diagnostics)) : [];
    expect(candidates, 'a check with a fix offers something when it falls short').not.toEqual([]);
    const edits = candidates.find((candidate) => candidate.edits.length > 0)?.edits;
    const changes = edits && applyEdits(new Map(), edits, { disk: machine.files, target, site: harness.site });
    fixed = changes && {
      ...files,
      ...Object.fromEntries(Array.from(changes, ([path, text]) => [path.slice(ROOT.length + 1), text])),
    };
  });
  return fixed;
}

/** A check needs a harness that passes and one that does not, and its fix must improve the latter. */
export function testCases(table: Readonly<Record<string, Cases>>): void {
  describe.each(Object.keys(table).map(explain))('$id $title', ({ id }) => {
    const cases = Object.entries(table[id] ?? {}) as [Status, Tree][];
    const shortfalls = cases.filter(([status]) => CREDIT[status] < CREDIT.pass);
    it('can fall short', () => expect(shortfalls).not.toEqual([]));

    it.each(cases)('gives %s', (status, files) => {
      const check = checkOf(scanHarness(files), id);
      expect(check.status, check.message).toBe(status);
      if (CREDIT[status] < CREDIT.pass) expect(check.locations).not.toEqual([]);
    });

    const [worst] = shortfalls.toSorted(([one], [other]) => CREDIT[one] - CREDIT[other]);
    const check = AGENTS.flatMap((agent) => ADAPTERS[agent].checks).find((one) => one.id === id);
    if (!worst || !(check?.fix || check?.fixesFor)) return;
    it('is improved by its fix, which has no fault of its own, or names the steps to take', () => {
      const fixed = withFix(worst[1], id);
      if (!fixed) return;
      const [before, after] = [scanHarness(worst[1]), scanHarness(fixed)];
      expect(CREDIT[checkOf(after, id).status], checkOf(after, id).message).toBeGreaterThan(CREDIT[worst[0]]);
      const faults = ({ diagnostics }: Report): string[] =>
        diagnostics.filter(({ severity }) => severity === 'error').map(({ message }) => message);
      expect(faults(before)).toEqual(expect.arrayContaining(faults(after)));
    });
  });
}
