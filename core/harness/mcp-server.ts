import type { Layer } from '../model/configuration';
import type { ServerState } from '../model/mcp';
import type { ConfigNode } from '../syntax/config-node';

export type Variables = Readonly<Record<string, string>>;

/** How a server is started or reached. */
export type Launch =
  | {
      readonly transport: 'stdio';
      readonly command: string;
      readonly args: readonly string[];
      readonly env: Variables;
      /** Where it starts, if not in the project. */
      readonly cwd?: string | undefined;
    }
  | { readonly transport: 'http' | 'sse' | 'ws'; readonly url: string; readonly headers: Variables };

export interface Standing {
  readonly state: ServerState;
  /** A sentence on why it is not simply enabled. */
  readonly reason?: string;
}

/** One entry of a config file. Nothing in it is redacted, and `${NAME}` stands as written. */
export interface ConfiguredServer extends Standing {
  readonly name: string;
  readonly layer: Layer;
  readonly at: ConfigNode;
  /** The entry's value for a key, which Codex may take from another layer. */
  setting(key: string): ConfigNode | undefined;
  /** Undefined for an entry that names neither a command nor a URL. */
  readonly launch: Launch | undefined;
  /** Variables that the entry takes from the agent's environment by name: for the process, or by header. */
  readonly borrowed?: { readonly env: readonly string[]; readonly headers: Variables; readonly bearer?: string };
  /** The line that lets all of its tools run unasked. */
  readonly approvesAllTools?: ConfigNode | undefined;
}

export interface ServerInventory {
  /** Highest precedence first. */
  readonly servers: readonly ConfiguredServer[];
  /** The line that starts whatever a repository's `.mcp.json` holds. */
  readonly approvesAllServers?: { readonly layer: Layer; readonly node: ConfigNode } | undefined;
  /** A sentence for each place that may hold more servers, and could not be read. */
  readonly gaps: readonly string[];
}

export function variablesIn(table: ConfigNode | undefined): Variables {
  return Object.fromEntries((table?.entries() ?? []).map(([name, { text }]) => [name, text]));
}
