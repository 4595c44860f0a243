import type { Environment } from '../process';

/** Values are never changed in place, so a subshell can share its parent's. */
export type ShellValue = string | readonly string[] | ReadonlyMap<string, string>;

export interface Variable {
  readonly value: ShellValue | undefined;
  readonly exported: boolean;
}

/** A shell's variables. A subshell's set holds only what it changed, and asks its parent for the rest. */
export class Variables implements Environment {
  private own: Map<string, Variable | undefined> | undefined;

  constructor(private readonly parent: Variables | Environment) {}

  variable(name: string): Variable | undefined {
    const own = this.own?.get(name);
    if (own) return own;
    if (this.parent instanceof Variables) return this.parent.variable(name);
    const value = this.parent.exported(name);
    return value === undefined ? undefined : { value, exported: true };
  }

  get(name: string): ShellValue | undefined {
    return this.variable(name)?.value;
  }

  set(name: string, value: ShellValue | undefined, exported = this.variable(name)?.exported ?? false): void {
    this.own ??= new Map();
    this.own.set(name, { value, exported });
  }

  exported(name: string): string | undefined {
    const variable = this.variable(name);
    return variable?.exported && typeof variable.value === 'string' ? variable.value : undefined;
  }

  allExported(): Map<string, string> {
    const all = this.parent.allExported();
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

export function elementsOf(value: ShellValue | undefined): readonly string[] {
  if (value === undefined) return [];
  if (typeof value === 'string') return [value];
  return isList(value) ? value : [...value.values()];
}

export function scalarOf(value: ShellValue | undefined): string | undefined {
  if (value === undefined || typeof value === 'string') return value;
  return isList(value) ? value[0] : value.get('0');
}
