import { isJsonArray, isJsonObject, type Json } from '../../model/json';
import type { Location } from '../../model/location';
import { code } from '../../model/words';
import type { ConfigNode } from '../../syntax/config-node';
import type { Loader } from '../loader';
import { type Misfit, nearest, type Shape } from '../shapes';
import type { Config } from './config';
import { RELEASE } from './release';
import { SAFETY_KEYS } from './schema';

const LONGEST_VALUE = 30;

/** Names that people take from command-line flags and from other tools. */
const MISTAKEN_NAMES: ReadonlyMap<string, string> = new Map([
  ['sandbox', 'sandbox_mode'],
  ['sandbox_policy', 'sandbox_mode'],
  ['sandbox_permissions', 'sandbox_mode'],
  ['approval', 'approval_policy'],
  ['approvals', 'approval_policy'],
  ['approval_mode', 'approval_policy'],
  ['ask_for_approval', 'approval_policy'],
  ['allow_network', 'network_access'],
  ['permission_profile', 'default_permissions'],
]);

const OTHER_CURES: ReadonlyMap<string, string> = new Map([
  ['rules', 'Write each rule as `prefix_rule(...)` in a file `rules/<name>.rules`.'],
  ['allowed_domains', 'List each host under `domains`, as `"example.com" = "allow"`.'],
  ['denied_domains', 'List each host under `domains`, as `"example.com" = "deny"`.'],
  ['allowed_sandbox_modes', "It is read only from an administrator's requirements.toml; here, set `sandbox_mode`."],
  [
    'allowed_approval_policies',
    "It is read only from an administrator's requirements.toml; here, set `approval_policy`.",
  ],
]);

export function refuseToStart(loader: Loader, problem: string, at: Location): void {
  loader.fault('config-fatal', `Codex does not start: ${problem}.`, at);
}

export function describeBadValue({ node, expected }: Extract<Misfit, { kind: 'bad-value' }>): string {
  const { value } = node;
  const name = node.name ? code(node.name) : 'the top level';
  if (value === undefined) return `${name} is missing, and must be ${expected}`;
  return `${name} is ${described(value)}, but must be ${expected}`;
}

function described(value: Json): string {
  if (isJsonArray(value)) return 'a list';
  if (isJsonObject(value)) return 'a table';
  if (typeof value !== 'string') return String(value);
  return value.length <= LONGEST_VALUE ? `"${value}"` : 'a string';
}

/** A value of the wrong kind is fatal to Codex; an unknown key is only ignored. */
export function validate(loader: Loader, root: ConfigNode, shape: Shape, config?: Config): void {
  for (const misfit of shape(root)) {
    const { node } = misfit;
    if (misfit.kind === 'unknown-key') reportUnknownKey(loader, node, misfit.meant);
    else if (!config || !isSuperseded(node, config)) refuseToStart(loader, describeBadValue(misfit), node);
    else if (node.exists)
      loader.note(
        'key-ignored',
        `${describeBadValue(misfit)}. Codex starts only where another layer overrides it.`,
        node,
      );
  }
}

/** Codex checks the layers once they are merged, so one may mend or complete another. Hooks are not merged. */
export function isSuperseded({ path, file }: ConfigNode, config: Config): boolean {
  const inForce = path[0] === 'hooks' ? undefined : config.get(...path.map(String));
  return inForce !== undefined && inForce.file !== file;
}

function reportUnknownKey(loader: Loader, node: ConfigNode, meant: string | undefined): void {
  const key = String(node.path.at(-1));
  if (key.startsWith('experimental_') || key === '$schema') return;
  const ignored = SAFETY_KEYS.has(key)
    ? `Codex does not read ${code(key)} here, so it has no effect.`
    : `${code(node.name)} is not a setting of ${RELEASE}, which ignores it.`;
  const cure = OTHER_CURES.get(key) ?? safetyCure(key, node, meant);
  if (cure) loader.fault('key-unknown', `${ignored} ${cure}`, node);
  else loader.note('key-unknown', `${ignored} ${meant ? `Write ${code(meant)}.` : 'Remove it.'}`, node);
}

function safetyCure(key: string, node: ConfigNode, meant: string | undefined): string | undefined {
  if (meant !== undefined) return SAFETY_KEYS.has(meant) ? `Write ${code(meant)}.` : undefined;
  const safetyKey = MISTAKEN_NAMES.get(key) ?? nearest(key, [...SAFETY_KEYS.keys()]);
  const home = SAFETY_KEYS.get(safetyKey ?? '');
  if (safetyKey === undefined || home === undefined) return undefined;
  if (home === node.path.slice(0, -1).join('.')) return `Write ${code(safetyKey)}.`;
  const place = home ? `under ${code(`[${home}]`)}` : 'at the top of the file, above the first `[table]` header';
  return `Write ${code(safetyKey)} ${place}.`;
}
