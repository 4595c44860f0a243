import type { Loader } from '../loader';
import type { Chosen } from './config';
import type { Layers } from './layers';
import type { Sandbox } from './sandbox';

export interface WebSearch extends Chosen<string> {
  /** Under full access Codex sends `cached`, which is also the default, as `live`. */
  readonly raisedByFullAccess: boolean;
}

export function loadWebSearch(loader: Loader, { config, requirements }: Layers, sandbox: Sandbox): WebSearch {
  const oldSwitch = config.get('tools', 'web_search');
  if (typeof oldSwitch?.value === 'boolean') {
    const cure = `Write \`web_search = "${oldSwitch.value ? 'live' : 'disabled'}"\` at the top of the file, if that is what you want.`;
    loader.note('key-ignored', `\`tools.web_search\` chose the search mode only in older releases. ${cure}`, oldSwitch);
  }
  const request = config.get('features', 'web_search_request');
  const at = config.get('web_search') ?? (request?.value === true ? request : undefined);
  const written = at ? (at.string ?? 'live') : 'cached';
  const raisedByFullAccess = written === 'cached' && sandbox.mode === 'danger-full-access';
  const value = raisedByFullAccess ? 'live' : written;
  const allowed = requirements?.get('allowed_web_search_modes');
  if (!allowed?.exists || value === 'disabled' || allowed.strings().includes(value))
    return { value, at, raisedByFullAccess };
  const fallback = ['cached', 'indexed', 'live'].find((mode) => allowed.strings().includes(mode));
  return { value: fallback ?? 'disabled', at: allowed, raisedByFullAccess: false };
}
