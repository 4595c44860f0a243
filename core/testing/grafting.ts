import fc from 'fast-check';
import { stringify } from 'smol-toml';
import { isJsonArray, isJsonObject, type Json } from '../model/json';
import type { KeyPath } from '../syntax/config-node';
import { parseJsonConfig } from '../syntax/json';
import { parseTomlConfig } from '../syntax/toml';
import type { Vector } from './vectors';

type Graft = readonly [path: KeyPath, value: Json];

const CONFIG =
  /\/(?:settings(?:\.local)?\.json|\.mcp\.json|\.claude\.json|hooks\.json|config\.toml|requirements\.toml)$/;
const ODD_VALUES: readonly Json[] = [{}, [], [{}], [[]], { toString: 1 }, ['x', {}], '', 'x', 0, -1.5, true, null];

function configsOf({ files }: Vector): { file: string; kind: string; value: Json }[] {
  return Object.entries(files).flatMap(([file, text]) => {
    const kind = CONFIG.exec(file)?.[0];
    if (!kind || typeof text !== 'string') return [];
    const config = (kind.endsWith('.toml') ? parseTomlConfig : parseJsonConfig)(file, text);
    const value = config.kind === 'parsed' ? config.root.value : undefined;
    return isJsonObject(value) ? { file, kind, value } : [];
  });
}

function branchesOf(value: Json, path: KeyPath = []): Graft[] {
  const children = isJsonArray(value) ? [...value.entries()] : isJsonObject(value) ? Object.entries(value) : [];
  return children.flatMap(([key, child]): Graft[] => [[[...path, key], child], ...branchesOf(child, [...path, key])]);
}

function grafted(stock: Json | undefined, [[key, ...rest], value]: Graft): Json {
  if (key === undefined) return value;
  if (typeof key === 'number') {
    const items = isJsonArray(stock) ? stock : [];
    return items.toSpliced(key, 1, grafted(items[key], [rest, value]));
  }
  const table = isJsonObject(stock) ? stock : {};
  return { ...table, [key]: grafted(table[key], [rest, value]) };
}

/** One of the harnesses, with settings of the others in one of its files. Some of those have a value of an odd shape. */
export function hybridsOf(vectors: readonly Vector[]): fc.Arbitrary<Vector> {
  const stocks = vectors.flatMap((vector) => configsOf(vector).map((config) => ({ vector, ...config })));
  const byKind = new Map(stocks.map(({ kind }) => [kind, new Map<string, Graft>()]));
  for (const { kind, value } of stocks)
    for (const graft of branchesOf(value)) byKind.get(kind)?.set(graft[0].join(), graft);
  return fc.noBias(fc.constantFrom(...stocks)).chain(({ vector, file, kind, value }) => {
    const isToml = kind.endsWith('.toml');
    const known = fc.noBias(fc.constantFrom(...(byKind.get(kind)?.values() ?? [])));
    const odd = fc.constantFrom(...ODD_VALUES.filter((one) => one !== null || !isToml));
    const graft = fc.oneof(
      known,
      known,
      fc.tuple(known, odd).map(([[path], one]): Graft => [path, one]),
    );
    return fc.array(graft, { minLength: 1, maxLength: 6 }).map((grafts) => {
      const hybrid = grafts.reduce(grafted, value);
      return { ...vector, files: { ...vector.files, [file]: isToml ? stringify(hybrid) : JSON.stringify(hybrid) } };
    });
  });
}
