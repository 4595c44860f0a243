import { isJsonObject } from '../../model/json';
import { code } from '../../model/words';
import type { ConfigNode } from '../../syntax/config-node';
import { anyTable, type Misfit, oneOf, type Shape, satisfying } from '../shapes';

export interface BadValue {
  readonly node: ConfigNode;
  /** A clause that names the key. */
  readonly problem: string;
}

/** A table that may also hold keys of any other name. */
export function openTable(keys: Readonly<Record<string, Shape>>, required: readonly string[] = []): Shape {
  return (node) =>
    isJsonObject(node.value)
      ? [...new Set([...Object.keys(node.value), ...required])].flatMap((name) =>
          Object.hasOwn(keys, name) ? (keys[name]?.(node.get(name)) ?? []) : [],
        )
      : anyTable(node);
}

/** A table whose `tag` says which of the shapes it has. */
export function taggedBy(tag: string, shapes: Readonly<Record<string, Shape>>): Shape {
  const untagged = openTable({ [tag]: oneOf(...Object.keys(shapes)) }, [tag]);
  const byTag = new Map(Object.entries(shapes));
  return (node) => (byTag.get(node.get(tag).string ?? '') ?? untagged)(node);
}

export function textMatching(expected: string, pattern: RegExp): Shape {
  return satisfying(expected, (value) => typeof value === 'string' && pattern.test(value));
}

export const filledText: Shape = textMatching('a string that is not empty', /./s);
export const url: Shape = satisfying('a whole URL', (value) => typeof value === 'string' && URL.canParse(value));
export const port: Shape = satisfying(
  'a port number, without quotes',
  (value) => Number.isInteger(value) && Number(value) >= 1 && Number(value) <= 65_535,
);

export function badValues(misfits: readonly Misfit[]): BadValue[] {
  return misfits.flatMap((misfit) =>
    misfit.kind === 'bad-value'
      ? { node: misfit.node, problem: `${code(misfit.node.name)} must be ${misfit.expected}` }
      : [],
  );
}
