import { isJsonObject } from '../../model/json';
import { code } from '../../model/words';
import type { ConfigNode } from '../../syntax/config-node';
import { anyTable, type Misfit, type Shape } from '../shapes';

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

export function badValues(misfits: readonly Misfit[]): BadValue[] {
  return misfits.flatMap((misfit) =>
    misfit.kind === 'bad-value'
      ? { node: misfit.node, problem: `${code(misfit.node.name)} must be ${misfit.expected}` }
      : [],
  );
}
