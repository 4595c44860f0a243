import type { Layer } from '../../model/configuration';
import { isJsonArray, isJsonObject, type Json } from '../../model/json';
import type { Location } from '../../model/location';
import { code, listOf, plural, wordSet } from '../../model/words';
import type { ConfigNode, KeyPath, ParsedConfig } from '../../syntax/config-node';
import { overriddenKeys, parseJsonConfig } from '../../syntax/json';
import { withoutByteOrderMark } from '../../syntax/source';
import type { Loader } from '../loader';
import { type HookEntry, misplaced, readHookTable } from './hook-config';
import { type BadValue, badValues } from './loose-shapes';
import { NULLABLE_KEYS, SETTINGS_SHAPE } from './schema';
import { strayBesideHooks } from './stray-guards';
import { unknownKeyDiagnostic } from './unknown-keys';

const MOST_MEBIBYTES = 2;
/** Their keys are the user's own names, so nothing in them is taken for a hook. */
const NAME_TABLES = wordSet(`env mcpServers managedMcpServers lspServers enabledPlugins pluginConfigs
  extraKnownMarketplaces additionalMarketplaces skillOverrides modelSettings`);

export interface SettingsFile {
  readonly layer: Layer;
  readonly root: ConfigNode;
  readonly hooks: readonly HookEntry[];
  /** What cost a managed file all its hooks. Any other file would be dropped for it. */
  readonly ruin?: BadValue;
}

/** Claude Code takes a byte order mark, and an empty file, in its stride. */
export function parseClaudeJson(file: string, text: string): ParsedConfig {
  const json = withoutByteOrderMark(text);
  return parseJsonConfig(file, json.trim() === '' ? '{}' : json);
}

export function whyUnparsed(parsed: Exclude<ParsedConfig, { kind: 'parsed' }>): string {
  return parsed.kind === 'damaged' ? `line ${parsed.at.line} has ${parsed.problem}` : 'it nests too deeply';
}

/** A settings file as the agent keeps it. Undefined if it is missing or dropped. */
export function loadSettingsFile(loader: Loader, file: string, layer: Layer): SettingsFile | undefined {
  const parsed = loader.config(file, parseClaudeJson);
  if (!parsed) return undefined;
  const drop = (problem: string, at: Location, content: Json | undefined, cure = ''): undefined => {
    if (layer === 'managed') return refuseToStart(loader, problem, at);
    loader.fault(
      'file-dropped',
      `Claude Code drops this whole file: ${problem}. ${cure}${cure && ' '}${describeLoss(content)}`,
      at,
    );
  };
  if (new TextEncoder().encode(loader.configText(file)).length > MOST_MEBIBYTES * 2 ** 20) {
    const content = parsed.kind === 'parsed' ? parsed.root.value : parsed.salvage;
    return drop(`it is larger than ${MOST_MEBIBYTES} MiB`, { file, line: 1 }, content, 'Shorten it.');
  }
  if (parsed.kind === 'damaged') return drop(`it has ${parsed.problem}`, parsed.at, parsed.salvage);

  let { root } = parsed;
  if (!isJsonObject(root.value)) return drop('it must hold one JSON object', root, undefined);
  for (const [key, value] of Object.entries(root.value))
    if (value === null && NULLABLE_KEYS.has(key)) root = root.withValue(without(root.value, [key]));
  const misfits = SETTINGS_SHAPE(root);
  const { entries, malformed } = readHookTable(root.get('hooks'), layer);
  const mistyped = badValues(misfits).map((flaw) => ({ ...flaw, cure: '' }));
  const stray = strayBesideHooks(root, NAME_TABLES);
  const strays = stray ? [misplaced(stray)] : [];
  const ruin = malformed.find(({ dropsFile }) => dropsFile);
  const flaw = layer === 'managed' ? undefined : (mistyped[0] ?? strays[0] ?? ruin);
  if (flaw) return drop(flaw.problem, flaw.node, root.value, flaw.cure);

  if (ruin) root = root.withValue(without(root.value, ['hooks']));
  for (const { node, problem } of mistyped) {
    loader.fault('key-ignored', `Claude Code drops this key: ${problem}.`, node);
    root = root.withValue(without(root.value, node.path));
  }
  for (const { node, problem, cure } of [...malformed, ...strays]) {
    const loss = node === ruin?.node ? 'No hook of this file is loaded' : 'This hook is not loaded';
    loader.fault('hook-dropped', `${loss}: ${problem}. ${cure}`, node);
  }
  for (const misfit of misfits) {
    const diagnostic = misfit.kind === 'unknown-key' && unknownKeyDiagnostic(misfit.node, misfit.meant);
    if (diagnostic) loader.diagnostics.push(diagnostic);
  }
  reportDuplicates(loader, root);
  return { layer, root, hooks: ruin ? [] : entries, ruin };
}

export function refuseToStart(loader: Loader, problem: string, at: Location): undefined {
  loader.fault('config-fatal', `Claude Code does not start with this managed file: ${problem}.`, at);
}

function without(value: Json | undefined, [key, ...rest]: KeyPath): Json | undefined {
  if (!isJsonObject(value) || typeof key !== 'string') return undefined;
  const kept = rest.length > 0 ? without(value[key], rest) : undefined;
  const others = Object.fromEntries(Object.entries(value).filter(([name]) => name !== key));
  return kept === undefined ? others : { ...others, [key]: kept };
}

function reportDuplicates(loader: Loader, { file }: ConfigNode): void {
  for (const { key, at } of overriddenKeys(file, withoutByteOrderMark(loader.configText(file) ?? ''))) {
    const message = `${code(key)} appears again further down, and the later one replaces this one. Merge the two.`;
    if (/^(permissions|deny|ask|hooks|sandbox|[A-Z][a-z]+[A-Z]\w+|Stop)$/.test(key))
      loader.fault('key-duplicate', message, at);
    else if (!/^[_$/]/.test(key)) loader.note('key-duplicate', message, at);
  }
}

/** The guards that a settings file holds, in words. */
export function guardsIn(content: Json | undefined): string[] {
  const field = (value: Json | undefined, key: string): Json | undefined =>
    isJsonObject(value) ? value[key] : undefined;
  const rules = ['deny', 'ask'].flatMap((list) => {
    const written = field(field(content, 'permissions'), list) ?? [];
    const texts = (isJsonArray(written) ? written : [written]).filter((rule) => typeof rule === 'string');
    return texts.length > 0 ? `${plural(texts.length, `${list} rule`)} (${listOf(texts.map(code), 5)})` : [];
  });
  const hookCount = JSON.stringify(field(content, 'hooks') ?? {}).match(/"(?:command|prompt|url)":/g)?.length ?? 0;
  const sandboxed = field(field(content, 'sandbox'), 'enabled') === true;
  return [...rules, ...(hookCount > 0 ? [plural(hookCount, 'hook')] : []), ...(sandboxed ? ['the sandbox'] : [])];
}

function describeLoss(content: Json | undefined): string {
  const guards = guardsIn(content);
  return guards.length > 0 ? `Lost with it: ${listOf(guards)}.` : 'Nothing in it is in force.';
}
