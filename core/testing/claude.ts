import type { JsonObject } from '../model/json';
import type { Tree } from './memory-files';

export const BYPASS = { defaultMode: 'bypassPermissions' } as const;

export function json(value: object): string {
  return JSON.stringify(value, null, 2);
}

/** One handler on one event, as the value of `hooks`. */
export function hook(event: string, command: string, matcher?: string, more: JsonObject = {}): JsonObject {
  return {
    [event]: [{ ...(matcher === undefined ? {} : { matcher }), hooks: [{ type: 'command', command, ...more }] }],
  };
}

/** A user harness under bypass, where nothing but its own guards stands in the way. */
export function bypassing(permissions: JsonObject = {}, settings: JsonObject = {}, files: Tree = {}): Tree {
  return { 'settings.json': json({ permissions: { ...BYPASS, ...permissions }, ...settings }), ...files };
}

export function hooked(...hooks: readonly JsonObject[]): Tree {
  return bypassing({}, { hooks: Object.assign({}, ...hooks) });
}

export function subagent(name: string, header = ''): Tree {
  return { [`agents/${name}.md`]: `---\nname: ${name}\ndescription: Does one job.\n${header}\n---\nDo it.\n` };
}
