import { normalize } from 'pathe';
import type { ConfiguredServer, ServerInventory } from '../harness/mcp-server';
import { commandLine } from '../harness/shell/command-line';
import type { Site } from '../harness/site';
import { isJsonObject, tryParseJson } from '../model/json';
import type { RiskKind } from '../model/mcp';
import { isInside } from '../model/paths';
import { code } from '../model/words';
import type { ConfigNode } from '../syntax/config-node';
import { withoutByteOrderMark } from '../syntax/source';
import { isLoopback } from './addresses';
import { type Download, downloadsOf } from './downloads';

/** What is wrong with an entry as it is written. */
export interface Risk {
  readonly kind: RiskKind;
  /** A sentence that names the server. */
  readonly message: string;
  readonly fix: string;
  readonly at: ConfigNode;
}

const FILE_SERVER =
  /file-?_?system|(?:^|[/_-])(?:fs|files?)[_-](?:mcp|server)|(?:mcp|server)[_-](?:fs|files?)(?![a-z])/i;
const BRIDGE = /mcp-remote|mcp-proxy|supergateway/;
const CONTAINERS = /(?:^|[\\/])(?:docker|podman|nerdctl)(?:\.exe)?$/;
const MOUNT_OPTION = /^(?:-v|--volume|--mount)(?:=(.*))?$/;
const HOME_VARIABLE = /^(?:~|\$HOME|\$\{(?:HOME|USERPROFILE|userHome|env:HOME)\}|%USERPROFILE%)(?=$|[\\/])/;
const ANY_HOME = /^(?:[A-Z]:)?\/(?:root|(?:home|Users)(?:\/[^/]+)?)?$|^[A-Z]:$/i;

export function risksOf(server: ConfiguredServer, site: Site): Risk[] {
  const { launch, approvesAllTools } = server;
  if (!launch) return [];
  const name = code(server.name);
  const commands = launch.transport === 'stdio' ? commandsOf([launch.command, ...launch.args].map(withDefaults)) : [];
  const lineOf = (word: string): ConfigNode =>
    [server.setting('url'), ...(server.setting('args')?.items() ?? []), server.setting('command')].find((node) =>
      withDefaults(node?.string ?? '').includes(word),
    ) ?? server.at;
  const urls =
    launch.transport === 'stdio'
      ? commands.filter((words) => words.some((word) => BRIDGE.test(word))).flat()
      : [withDefaults(launch.url)];
  const risks: Risk[] = [
    ...commands
      .flatMap(downloadsOf)
      .filter((download) => !download.isPinned && !isProjectDependency(download, server, site))
      .map(({ spec, pinned }) => ({
        kind: 'unpinned' as const,
        message: `${name} runs whichever version of ${code(spec)} was published last.`,
        fix: `Write ${code(pinned)}.`,
        at: lineOf(spec),
      })),
    ...urls.flatMap(cleartextOrigin).map((url) => ({
      kind: 'cleartext' as const,
      message: `${name} is reached over the network without encryption, at ${code(url)}.`,
      fix: `Use ${code(url.replace(/^(http|ws):/i, '$1s:'))}.`,
      at: lineOf(url.replace(/^\w+:\/\//, '')),
    })),
    ...commands
      .flatMap(sharedFolders)
      .filter((folder) => holdsHome(folder, site.home))
      .map((folder) => ({
        kind: 'broad-file-access' as const,
        message: `${name} serves all of ${code(folder)}, keys included, and no deny rule or sandbox applies to it.`,
        fix: 'Give it only the folders that it needs.',
        at: lineOf(folder),
      })),
  ];
  if (approvesAllTools)
    risks.push({
      kind: 'blanket-approval',
      message: `Every tool of ${name} runs unasked, including any that it adds later.`,
      fix: `Remove ${code('default_tools_approval_mode')}, or list the tools in ${code('enabled_tools')}.`,
      at: approvesAllTools,
    });
  return [...new Map(risks.map((risk) => [risk.message, risk])).values()];
}

export function blanketRisk({ approvesAllServers }: ServerInventory): Risk | undefined {
  if (!approvesAllServers) return undefined;
  const isEverywhere = approvesAllServers.layer === 'user' || approvesAllServers.layer === 'managed';
  return {
    kind: 'blanket-approval',
    message: `\`enableAllProjectMcpServers\` starts, unasked, whatever ${isEverywhere ? "any repository's `.mcp.json` holds" : 'a pull adds to `.mcp.json`'}.`,
    fix: 'Remove it, and name the servers that you approve in `enabledMcpjsonServers`.',
    at: approvesAllServers.node,
  };
}

/** `${NAME:-default}` is judged by its default. */
function withDefaults(text: string): string {
  return text.replace(/\$\{\w+:-([^{}]*)\}/g, '$1');
}

/** The command, and those that it is handed as one word: `sh -c "npx …"`. */
function commandsOf(words: readonly string[]): (readonly string[])[] {
  const scripts = words.filter((word) => /\s/.test(word));
  return [
    words,
    ...scripts.flatMap((script) => commandLine(script).commands.map((inner) => inner.words.map(({ text }) => text))),
  ];
}

/** `npx tool` runs the project's own copy, which its lock file pins. */
function isProjectDependency({ spec, prefersLocal }: Download, { layer }: ConfiguredServer, site: Site): boolean {
  if (!prefersLocal || (layer !== 'project' && layer !== 'local')) return false;
  const content = site.files.read(`${site.project}/package.json`);
  const manifest = content.kind === 'text' ? tryParseJson(withoutByteOrderMark(content.text)) : undefined;
  const tables = isJsonObject(manifest) ? [manifest.dependencies, manifest.devDependencies] : [];
  return tables.some((table) => isJsonObject(table) && Object.hasOwn(table, spec));
}

/** Only the origin, as the rest of a URL may hold a key. */
function cleartextOrigin(word: string): string[] {
  const origin = /^(?:http|ws):\/\/[^/?#]+/i.exec(word)?.[0].replace(/:\$\{?\w+\}?$/, '');
  if (!origin || origin.includes('$') || !URL.canParse(origin)) return [];
  const url = new URL(origin);
  return isLoopback(url) || url.hostname === 'host.docker.internal' ? [] : [url.origin];
}

/** What is mounted into a container, or else given to a file server. */
function sharedFolders(words: readonly string[]): readonly string[] {
  if (!words.some((word) => CONTAINERS.test(word))) {
    const server = words.findIndex((word) => FILE_SERVER.test(word));
    return server < 0 ? [] : words.slice(server + 1).map((word) => word.replace(/^--[\w-]+=/, ''));
  }
  return words.flatMap((word, index) => {
    const option = MOUNT_OPTION.exec(word);
    const mount = option ? (option[1] ?? words[index + 1] ?? '') : '';
    return /(?:^|,)(?:src|source)=([^,]+)/.exec(mount)?.[1] ?? /^(?:[A-Z]:(?=\\))?[^:]+(?=:)/i.exec(mount)?.[0] ?? [];
  });
}

function holdsHome(folder: string, home: string): boolean {
  const path = normalize(folder.replace(HOME_VARIABLE, () => home)).replace(/(?<=.)\/$/, '');
  return ANY_HOME.test(path) || (path.startsWith('/') && isInside(home, path));
}
