import type { Layer, Setting } from '../../model/configuration';
import { isJsonArray, isJsonObject } from '../../model/json';
import type { Location } from '../../model/location';
import type { ConfigNode } from '../../syntax/config-node';
import type { Hook } from '../hooks/hook';
import type { Policy } from './policy';
import { counts, type Settings } from './settings';

const LISTED_APART = /^(?:\$schema|hooks|permissions\.(?:allow|ask|deny|defaultMode))$/;

export function claudeConfiguration(settings: Settings, { rules, mode }: Policy, hooks: readonly Hook[]): Setting[] {
  const values = new Map<string, Setting[]>();
  const entry = (key: string, node: ConfigNode, layer: Layer): Setting =>
    settingOf(key, node.string ?? JSON.stringify(node.value), layer, node);
  const visit = (node: ConfigNode, layer: Layer): void => {
    const key = node.name;
    if (!counts(key, layer) || (LISTED_APART.test(key) && !(node.file === mode.at?.file && node.value === mode.name)))
      return;
    if (isJsonObject(node.value)) for (const [, child] of node.entries()) visit(child, layer);
    else if (isJsonArray(node.value))
      values.set(key, [...(values.get(key) ?? []), ...node.items().map((item) => entry(key, item, layer))]);
    else values.set(key, [entry(key, node, layer)]);
  };
  for (const { root, layer } of settings.files) visit(root, layer);
  return [
    ...[...values.values()].flat(),
    ...rules.all.map(({ list, text, layer, at }) => settingOf(`permissions.${list}`, text, layer, at)),
    ...hooks.map(({ event, text, layer, at }) => settingOf(`hooks.${event}`, text, layer, at)),
  ];
}

function settingOf(key: string, value: string, layer: Layer, { file, line }: Location): Setting {
  return { key, value, layer, file, line };
}
