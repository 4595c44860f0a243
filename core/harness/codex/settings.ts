import type { Layer, Setting } from '../../model/configuration';
import { isJsonArray, isJsonObject, type Json } from '../../model/json';
import type { ConfigNode } from '../../syntax/config-node';
import type { Hook } from '../hooks/hook';
import type { Layers } from './layers';
import { patternText, type Rules } from './rules';
import { CONFIG_KEYS } from './schema';

/** These often hold credentials, whatever they are called. */
const PRIVATE_TABLES = /\.(?:env|set|http_headers|headers|query_params)\.|bearer_token$/;

export function settingsInForce({ config, requirements }: Layers, rules: Rules, hooks: readonly Hook[]): Setting[] {
  const merged = new Map<string, Setting>();
  for (const { layer, root } of config.layers) {
    const known = root.entries().filter(([key]) => Object.hasOwn(CONFIG_KEYS, key) && !/^(hooks|profiles)$/.test(key));
    for (const setting of known.flatMap(([key, node]) => leaves(key, node, layer))) merged.set(setting.key, setting);
  }
  const required = (requirements?.entries() ?? [])
    .filter(([key]) => key !== 'hooks' && key !== 'rules')
    .flatMap(([key, node]) => leaves(`requirements.${key}`, node, 'managed'));
  return [
    ...required,
    ...merged.values(),
    ...rules.all.map((rule) => {
      const { decision, layer, at } = rule;
      return { key: `rules.${decision}`, value: patternText(rule), layer, file: at.file, line: at.line };
    }),
    ...hooks.map(({ event, text, layer, at }) => ({
      key: `hooks.${event}`,
      value: text,
      layer,
      file: at.file,
      line: at.line,
    })),
  ];
}

function leaves(key: string, node: ConfigNode, layer: Layer): Setting[] {
  if (isJsonObject(node.value))
    return node.entries().flatMap(([name, child]) => leaves(`${key}.${name}`, child, layer));
  const value = PRIVATE_TABLES.test(key) ? '(set)' : shown(node.value ?? null);
  return [{ key, value, layer, file: node.file, line: node.line }];
}

function shown(value: Json): string {
  if (!isJsonArray(value)) return String(value);
  return JSON.stringify(value, (_, item: unknown) => (typeof item === 'bigint' ? String(item) : item));
}
