import type { Environment } from '../process';

/** Values are never changed in place, so a subshell can share its parent's. */
export type ShellValue = string | readonly string[] | ReadonlyMap<string, string>;

export interface Variable {
  readonly value: ShellValue | undefined;
  readonly exported: boolean;
  /** A `reference` holds the name of the variable that it stands for. */
  readonly attribute: 'readonly' | 'integer' | 'reference' | 'lower' | 'upper' | undefined;
  /** Set on a function's own read-only variable, which the functions that it calls may hide. */
  readonly hidable?: boolean;
}

export const UNSET: Variable = { value: undefined, exported: false, attribute: undefined };

/** What `unset` leaves. Unlike a variable that was never touched, it has lost any value that the shell starts with. */
export const REMOVED: Variable = { ...UNSET };

/** What `declare -a` and `declare -A` leave without a value: empty, and to `set -u` still unset. */
export const BARE_LIST: ShellValue = [];
export const BARE_TABLE: ShellValue = new Map();

const NAME = /^[A-Za-z_]\w*$/;

export function isName(text: string): boolean {
  return NAME.test(text);
}

/** A shell's variables. A subshell's set holds only what it changed, and asks the outer shell for the rest. */
export class Variables implements Environment {
  private own: Map<string, Variable> | undefined;

  constructor(
    private readonly environment: Environment,
    private readonly outer?: Variables,
  ) {}

  forSubshell(): Variables {
    return new Variables(this.environment, this);
  }

  variable(name: string): Variable {
    for (let scope: Variables | undefined = this; scope; scope = scope.outer) {
      const variable = scope.own?.get(name);
      if (variable) return variable;
    }
    const value = name === 'IFS' ? undefined : this.environment.exported(name);
    return value === undefined ? UNSET : { value, exported: true, attribute: undefined };
  }

  get(name: string): ShellValue | undefined {
    const { value, attribute } = this.variable(name);
    return attribute === 'reference' ? this.variable(scalarOf(value) ?? '').value : value;
  }

  put(name: string, variable: Variable): void {
    this.own ??= new Map();
    this.own.set(name, variable);
  }

  exported(name: string): string | undefined {
    const variable = this.variable(name);
    return variable.exported && typeof variable.value === 'string' ? variable.value : undefined;
  }

  allExported(): Map<string, string> {
    const all = (this.outer ?? this.environment).allExported();
    for (const name of this.own?.keys() ?? []) {
      const value = this.exported(name);
      if (value === undefined) all.delete(name);
      else all.set(name, value);
    }
    return all;
  }
}

export function isList(value: ShellValue | undefined): value is readonly string[] {
  return Array.isArray(value);
}

export function isTable(value: ShellValue | undefined): value is ReadonlyMap<string, string> {
  return value instanceof Map;
}

const HASH_BUCKETS = 1024;

/** bash lists an associative array by the FNV-1 hash of its keys, which settles which of a guard's rules comes first. */
export function keysInOrder(table: ReadonlyMap<string, string>): string[] {
  const bucket = (key: string): number =>
    [...key].reduce((hash, character) => Math.imul(hash, 0x01000193) ^ character.charCodeAt(0), 0x811c9dc5) &
    (HASH_BUCKETS - 1);
  const newestFirst = [...table.keys()].reverse().map((key) => ({ key, place: bucket(key) }));
  return newestFirst.sort((left, right) => left.place - right.place).map(({ key }) => key);
}

export function elementsOf(value: ShellValue | undefined): readonly string[] {
  if (value === undefined) return [];
  if (typeof value === 'string') return [value];
  return isList(value) ? value : keysInOrder(value).map((key) => value.get(key) ?? '');
}

export function scalarOf(value: ShellValue | undefined): string | undefined {
  if (value === undefined || typeof value === 'string') return value;
  return isList(value) ? value[0] : value.get('0');
}
