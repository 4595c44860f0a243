import type { Harness } from '../../harness/harness';
import type { Diagnostic } from '../../model/diagnostic';
import type { Candidate } from '../../model/fix';
import type { ConfigNode } from '../../syntax/config-node';
import { parseJsonConfig } from '../../syntax/json';
import { withoutByteOrderMark } from '../../syntax/source';
import { parseTomlConfig } from '../../syntax/toml';

/** A fault, with the text of its file. */
export interface Trouble extends Diagnostic {
  readonly text: string;
}

/** Makes the edit that a fault's message prescribes, so that the advice and the patch cannot differ. */
export type Repair = (trouble: Trouble, harness: Harness) => Candidate | undefined;

export function quotedIn(message: string): string[] {
  return Array.from(message.matchAll(/`([^`]+)`/g), ([, quoted = '']) => quoted);
}

export function lineOf({ text, line }: Trouble): string {
  return text.split('\n')[line - 1] ?? '';
}

/** Every value of the fault's file, the outermost first. */
export function nodesOf({ file, text }: Trouble): ConfigNode[] {
  const parsed = (file.endsWith('.toml') ? parseTomlConfig : parseJsonConfig)(file, withoutByteOrderMark(text));
  return parsed.kind === 'parsed' ? [parsed.root, ...parsed.root.descendants()] : [];
}

export function nodesOnLine(trouble: Trouble): ConfigNode[] {
  return nodesOf(trouble).filter(({ line }) => line === trouble.line);
}

export function replacing({ file, line }: Trouble, from: string, to: string, summary: string): Candidate {
  return { summary, edits: [{ kind: 'replace', file, line, from, to }] };
}

export function rewriting({ file }: Trouble, text: string, summary: string): Candidate {
  return { summary, edits: [{ kind: 'rewrite', file, text }] };
}
