import type { Layer } from '../model/configuration';
import { perObject } from '../model/memo';
import type { ConfigNode } from '../syntax/config-node';
import { withoutByteOrderMark } from '../syntax/source';
import { parseTomlConfig } from '../syntax/toml';
import type { ClaudeHarness } from './claude/load';
import { parseClaudeJson } from './claude/settings-file';
import type { CodexHarness } from './codex/load';
import type { Site } from './site';

export type AgentHarness = ClaudeHarness | CodexHarness;

export interface WrittenConfig {
  readonly file: string;
  readonly layer: Layer;
  readonly text: string;
  /** Undefined for a file that does not parse. */
  readonly root: ConfigNode | undefined;
}

/** The JSON and TOML files of a harness as they are written, with what the agent drops, ignores or has yet to trust. */
export const writtenConfigs: (harness: AgentHarness) => readonly WrittenConfig[] = perObject(read);

function read(harness: AgentHarness): WrittenConfig[] {
  const { site } = harness;
  const { folder, scope } = site;
  const loaded = 'settings' in harness ? harness.settings.files : harness.config.layers;
  // Codex's loader strips a project's config of the keys that it ignores.
  const whole = loaded.filter(({ layer }) => site.agent === 'claude-code' || layer !== 'project');
  const own: (readonly [string, Layer])[] =
    site.agent === 'codex'
      ? [
          [`${folder}/config.toml`, scope],
          [`${folder}/hooks.json`, scope],
        ]
      : [
          [`${folder}/settings.json`, scope],
          [`${folder}/settings.local.json`, scope === 'project' ? 'local' : 'user'],
          [`${site.isMadeUpProject ? folder : site.project}/.mcp.json`, scope],
        ];
  const layers = new Map([...own, ...loaded.map(({ root, layer }) => [root.file, layer] as const)]);
  return Array.from(layers).flatMap(([file, layer]) => {
    const text = textOf(site, file);
    if (text === '') return [];
    return { file, layer, text, root: whole.find(({ root }) => root.file === file)?.root ?? parsed(file, text) };
  });
}

function parsed(file: string, text: string): ConfigNode | undefined {
  const config = (file.endsWith('.toml') ? parseTomlConfig : parseClaudeJson)(file, text);
  return config.kind === 'parsed' ? config.root : undefined;
}

/** Empty for a file that is missing or cannot be read. */
export function textOf({ files }: Site, file: string): string {
  const content = files.read(file);
  return content.kind === 'text' ? withoutByteOrderMark(content.text) : '';
}

/** Every value that is no table, with each list as one. */
export function leavesOf(node: ConfigNode): ConfigNode[] {
  const children = [...node.entries().map(([, child]) => child), ...node.items()];
  return children.length === 0 || node.strings().length === children.length ? [node] : children.flatMap(leavesOf);
}
