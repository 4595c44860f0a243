import { isJsonArray, isJsonObject, type Json } from '../model/json';
import type { Location } from '../model/location';

export type KeyPath = readonly (string | number)[];

export interface ConfigFile {
  readonly file: string;
  lineOf(path: KeyPath): number;
}

export type ParsedConfig =
  | { readonly kind: 'parsed'; readonly root: ConfigNode }
  /** `salvage` is what a forgiving reader makes of the text, to tell its owner what was lost. */
  | { readonly kind: 'damaged'; readonly problem: string; readonly at: Location; readonly salvage?: Json }
  | { readonly kind: 'too-deep' };

/** A value of a config file together with its origin. The line is worked out only when someone asks. */
export class ConfigNode implements Location {
  constructor(
    readonly value: Json | undefined,
    private readonly owner: ConfigFile,
    readonly path: KeyPath = [],
  ) {}

  get file(): string {
    return this.owner.file;
  }

  get line(): number {
    return this.owner.lineOf(this.path);
  }

  get exists(): boolean {
    return this.value !== undefined;
  }

  /** The key path as its author would write it: `hooks.PreToolUse[0]`. */
  get name(): string {
    return this.path.map((key, index) => (typeof key === 'number' ? `[${key}]` : index ? `.${key}` : key)).join('');
  }

  get string(): string | undefined {
    return typeof this.value === 'string' ? this.value : undefined;
  }

  /** Any value as text, the way Claude Code makes a variable of it. `String` itself throws on some tables. */
  get text(): string {
    if (isJsonObject(this.value)) return '[object Object]';
    if (!isJsonArray(this.value)) return this.exists ? String(this.value) : '';
    return this.items()
      .map(({ value, text }) => (value === null ? '' : text))
      .join();
  }

  get(...keys: readonly string[]): ConfigNode {
    let value = this.value;
    for (const key of keys) value = isJsonObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
    return new ConfigNode(value, this.owner, [...this.path, ...keys]);
  }

  items(): ConfigNode[] {
    if (!isJsonArray(this.value)) return [];
    return this.value.map((item, index) => new ConfigNode(item, this.owner, [...this.path, index]));
  }

  entries(): [string, ConfigNode][] {
    return isJsonObject(this.value) ? Object.keys(this.value).map((key) => [key, this.get(key)]) : [];
  }

  /** Every value inside it, each before those that it holds. */
  descendants(): ConfigNode[] {
    const children = [...this.items(), ...this.entries().map(([, child]) => child)];
    return children.flatMap((child) => [child, ...child.descendants()]);
  }

  strings(): string[] {
    return this.items().flatMap((item) => item.string ?? []);
  }

  /** The same place with another value, for a file of which the agent keeps only a part. */
  withValue(value: Json | undefined): ConfigNode {
    return new ConfigNode(value, this.owner, this.path);
  }
}

export function nestingExceeds(value: Json, limit: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return limit === 0 || Object.values(value).some((child) => nestingExceeds(child, limit - 1));
}
