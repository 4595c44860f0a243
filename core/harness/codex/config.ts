import type { Layer } from '../../model/configuration';
import type { ConfigNode } from '../../syntax/config-node';

export interface ConfigLayer {
  readonly layer: Layer;
  readonly root: ConfigNode;
}

/** A value in force. Without `at`, it is Codex's own default. */
export interface Chosen<T> {
  readonly value: T;
  readonly at?: ConfigNode | undefined;
}

/** The `config.toml` layers seen as one: tables merge, and anything else comes from the highest layer that has it. */
export class Config {
  /** Lowest precedence first. */
  constructor(readonly layers: readonly ConfigLayer[]) {}

  get(...keys: readonly string[]): ConfigNode | undefined {
    return this.layers[this.rank(...keys)]?.root.get(...keys);
  }

  /** The index of the highest layer that sets the key, or -1. */
  rank(...keys: readonly string[]): number {
    return this.layers.findLastIndex(({ root }) => root.get(...keys).exists);
  }

  entries(...keys: readonly string[]): [string, ConfigNode][] {
    return [...new Map(this.layers.flatMap(({ root }) => root.get(...keys).entries()))];
  }

  isOn(...keys: readonly string[]): boolean {
    return this.get(...keys)?.value === true;
  }

  /** The line that sets the key to false, if that is its value. */
  switchedOff(...keys: readonly string[]): ConfigNode | undefined {
    const node = this.get(...keys);
    return node?.value === false ? node : undefined;
  }

  hasPlugins(): boolean {
    return this.entries('plugins').some(([name]) => !this.switchedOff('plugins', name, 'enabled'));
  }
}
