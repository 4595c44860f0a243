import { dirname } from 'pathe';
import type { Document } from '../harness/harness';
import { type AgentHarness, textOf } from '../harness/written-config';
import { memoize } from '../model/memo';
import { absolutePath, isInside } from '../model/paths';

const MOST_HOPS = 5;
const CODE_OR_IMPORT = /```[\s\S]*?```|`[^`\n]*`|(?<=^|\s)@([\w~./-]{1,300}\.md)\b/g;

const importsIn = memoize((text) =>
  text.includes('@') ? Array.from(text.matchAll(CODE_OR_IMPORT)).flatMap(([, path]) => path ?? []) : [],
);

/** The standing instructions that the agent reads, with the Markdown files that Claude Code's `@path` brings in. */
export function instructionsOf(harness: AgentHarness): readonly Document[] {
  if ('instructions' in harness) return harness.instructions;
  const { site } = harness;
  const roots = [site.project, site.folder, ...(site.loadsUserLayer ? [site.userFolder] : [])];
  const isStanding = ({ file }: Document): boolean =>
    roots.some((root) =>
      /^\/CLAUDE(?:\.local)?\.md$|^\/rules\//.test(isInside(file, root) ? file.slice(root.length) : ''),
    );
  const found = new Map<string, Document>();
  let next = harness.documents.filter(isStanding);
  for (let hop = 0; hop <= MOST_HOPS && next.length > 0; hop++) {
    for (const document of next) found.set(document.file, document);
    const named = next.flatMap(({ file, text }) =>
      importsIn(text).map((path) => absolutePath(path, dirname(file), site.home)),
    );
    next = [...new Set(named)]
      .filter((file) => !found.has(file) && roots.some((root) => isInside(file, root)))
      .map((file) => ({ file, text: textOf(site, file) }));
  }
  return [...found.values()].filter(({ text }) => text !== '');
}
