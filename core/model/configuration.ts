import type { Location } from './location';

export type Layer = 'managed' | 'user' | 'project' | 'local' | 'plugin';

/** One value in force after the layers are merged. Each rule and each hook is an entry of its own. */
export interface Setting extends Location {
  /** Such as `permissions.deny` or `hooks.PreToolUse`. */
  readonly key: string;
  readonly value: string;
  readonly layer: Layer;
}
