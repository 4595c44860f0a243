import { isJsonObject, type Json } from '../../model/json';
import type { Location } from '../../model/location';
import { code, listOf } from '../../model/words';
import type { ConfigNode } from '../../syntax/config-node';
import { overriddenKeys, parseJsonConfig } from '../../syntax/json';
import { BYTE_ORDER_MARK, Source } from '../../syntax/source';
import type { Loader } from '../loader';
import { HOOK_EVENTS } from './release';
import { HANDLER_KEYS, HOOKS_FILE } from './schema';
import { describeBadValue } from './validate';

const OPTIONAL_FIELDS = [
  'description',
  'matcher',
  'timeout',
  'statusMessage',
  'onFailure',
  'commandWindows',
  'additionalContextLimit',
];
const KNOWN_KEYS = ['hooks', 'matcher', ...HOOK_EVENTS, ...HANDLER_KEYS];

/** The events of a `hooks.json`. One mistake in its form makes Codex drop the whole file. */
export function readHooksFile(loader: Loader, file: string): ConfigNode | undefined {
  const drop = (problem: string, at: Location, content?: Json): undefined => {
    const events = isJsonObject(content) ? (content.hooks ?? content) : undefined;
    const lost = isJsonObject(events) ? Object.keys(events).filter((key) => HOOK_EVENTS.includes(key)) : [];
    const loss = lost.length > 0 ? `, with its ${listOf(lost)} hooks` : '';
    loader.fault('file-dropped', `Codex drops this whole file${loss}: ${problem}.`, at);
    return undefined;
  };
  const start = loader.site.files.read(file);
  if (start.kind === 'text' && start.text.startsWith(BYTE_ORDER_MARK))
    return drop('it starts with a byte order mark. Save it as UTF-8 without one', { file, line: 1 });
  const read = loader.config(file, parseJsonConfig);
  if (!read) return undefined;
  if (read.kind === 'damaged') return drop(`it has ${read.problem}`, read.at, read.salvage);
  const text = start.kind === 'text' ? start.text : '';
  const twice = overriddenKeys(file, text).find(({ key }) => KNOWN_KEYS.includes(key));
  if (twice) return drop(`${code(twice.key)} is written twice. Merge the two`, twice.at, read.root.value);
  const fraction = text.search(/"timeout"\s*:\s*\d+[.eE]/);
  if (fraction >= 0)
    return drop(
      '`timeout` must be a whole number, in digits alone',
      new Source(file, text).locate(fraction),
      read.root.value,
    );
  const misfit = HOOKS_FILE(read.root).find(
    ({ node }) => node.value !== null || !OPTIONAL_FIELDS.includes(String(node.path.at(-1))),
  );
  if (!misfit) return read.root.get('hooks');
  if (misfit.kind === 'bad-value') return drop(describeBadValue(misfit), misfit.node, read.root.value);
  const { name } = misfit.node;
  const cure = HOOK_EVENTS.includes(name) ? 'Put the events inside `"hooks": { ... }`' : `Remove ${code(name)}`;
  return drop(`only \`hooks\` and \`description\` may stand at the top level. ${cure}`, misfit.node, read.root.value);
}
