import { textDiff } from '../drift/file-diff';
import type { Change, FileDiff } from '../model/drift';
import type { McpFinding } from '../model/mcp-report';
import { code } from '../model/words';
import { finding } from './codes';
import { shortDigest } from './identity';
import { canonical, catalogueOf, descriptionOf, instructionsOf, type Observation } from './observation';
import { excerptOf } from './patterns';

/** One piece of what a server tells the model, as it is stored. */
export interface Part {
  /** Null for the server's instructions. */
  readonly tool: string | null;
  /** `definition` is all of a tool but its description. */
  readonly what: 'instructions' | 'description' | 'definition';
  /** Redacted. */
  readonly text: string;
  /** Of the text before redaction, so that a swapped address or token still counts as a change. */
  readonly digest: string;
}

export interface PartChange extends Pick<Change, 'summary' | 'direction'> {
  readonly tool: string | null;
  readonly diff: FileDiff;
  /** The new text, around the first difference. */
  readonly excerpt: string;
}

const MOST_CHANGES = 50;
const LONG_LINE = /([^\n]{400}\S{0,400}) ?(?=[^\n])/g;

/** Undefined where the tools could not all be listed. */
export function partsOf(seen: Observation, hide: (text: string) => string): Part[] | undefined {
  const part = (tool: string | null, what: Part['what'], text: string): Part => ({
    tool: tool && hide(tool),
    what,
    text: hide(text),
    digest: shortDigest(text),
  });
  const tools = catalogueOf(seen)?.flatMap((tool) => [
    part(tool.name, 'description', descriptionOf(tool)),
    part(tool.name, 'definition', canonical({ ...tool, name: undefined, description: undefined }, 2)),
  ]);
  return tools && [part(null, 'instructions', instructionsOf(seen)), ...tools];
}

/** Text that changed under a name that was already trusted is weaker, and comes first. */
export function changesBetween(before: readonly Part[], after: readonly Part[]): PartChange[] {
  const labelOf = ({ tool, what }: Part): string => (tool === null ? what : `${tool}: ${what}`);
  const [had, has] = [before, after].map((parts) => new Map(parts.map((part) => [labelOf(part), part])));
  const pairs = [...new Set([...after, ...before].map(labelOf))]
    .map((label) => ({ label, old: had?.get(label), next: has?.get(label) }))
    .filter(({ old, next }) => (old && next ? old.digest !== next.digest : (old ?? next)?.what === 'description'))
    .sort((one, other) => Number(!one.old || !one.next) - Number(!other.old || !other.next));
  return pairs.slice(0, MOST_CHANGES).map(({ label, old, next }) => {
    const { tool = null, what = 'description' } = next ?? old ?? {};
    const subject = tool === null ? 'its instructions' : `the ${what} of ${code(tool)}`;
    return {
      tool,
      summary: old && next ? `${subject} changed` : `the tool ${code(tool ?? '')} was ${next ? 'added' : 'removed'}`,
      direction: old && next ? 'weaker' : 'neutral',
      diff: textDiff(label, old && folded(old.text), next && folded(next.text)),
      excerpt: next ? excerptOf(next.text, { index: firstDifference(old?.text ?? '', next.text) }) : '',
    };
  });
}

/** A diff cuts a long line short, and a description is often one line. */
function folded(text: string): string {
  return text && `${text.replace(LONG_LINE, '$1\n')}\n`;
}

function firstDifference(old: string, next: string): number {
  let index = 0;
  while (index < old.length && old[index] === next[index]) index++;
  return index;
}

export function changeFindings(changes: readonly PartChange[]): McpFinding[] {
  return changes.map(({ tool, summary, excerpt }) =>
    finding('SEC-DESCRIPTION-CHANGED', `Since the last verification, ${summary}.`, {
      tool: tool ?? undefined,
      text: excerpt,
    }),
  );
}
