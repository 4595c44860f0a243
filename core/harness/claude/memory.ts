import { absolutePath, fromRoot, isInside } from '../../model/paths';
import type { Site } from '../site';
import type { Rule } from './rule';
import type { Settings } from './settings';

/**
 * The agent reads anything in its memory folder unasked, and writes Markdown there. Even a project that is not trusted
 * may move that folder, to any place but `~` itself or one above it.
 */
export function memoryGrants(settings: Settings, { project, home }: Site): Rule[] {
  const { layer, node: at } = settings.all('autoMemoryDirectory').at(-1) ?? {};
  if (!layer || !at?.string || !/^(?:~?\/|[A-Za-z]:)/.test(at.string)) return [];
  const folder = absolutePath(at.string, project, home);
  if (folder === '/' || (at.string.startsWith('~') && isInside(home, folder))) return [];
  const inside = `/${fromRoot(folder).replace(/[*?[\]]/g, '\\$&')}/**`;
  const grant = { text: `autoMemoryDirectory: ${at.string}`, list: 'allow', layer, at } as const;
  return [
    { ...grant, tool: 'Read', content: inside },
    { ...grant, tool: 'Edit', content: `${inside}/*.md` },
  ];
}
