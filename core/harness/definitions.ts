import { basename } from 'pathe';
import { type Fault, warningAt } from '../model/extensions';
import { type Files, throughLinks, whyNotText } from '../model/files';
import { isJsonArray } from '../model/json';
import type { Location } from '../model/location';
import { code } from '../model/words';
import { ConfigNode } from '../syntax/config-node';
import { type Flaw, type FrontMatter, readFrontMatter } from '../syntax/front-matter';
import { withoutByteOrderMark } from '../syntax/source';
import type { Document } from './harness';

/** A Markdown file that defines a subagent or a skill, whether or not it is sound. */
export interface Definition extends Document, FrontMatter {
  /** Why no agent can read its header, and what to do about it. */
  readonly unusable: { readonly reason: string; readonly at: Location } | undefined;
}

const NO_BREAK_SPACE = ' It has a no-break space, which YAML does not take for a space.';

export function readDefinition(files: Files, file: string): Definition {
  const content = files.read(file);
  if (content.kind === 'text') return definitionOf({ file, text: content.text });
  if (content.kind === 'missing') return withoutHeader({ file, text: '' }, 'it is a link to nothing. Remove it.');
  const cure = content.kind === 'not-utf8' ? ' Save it as UTF-8.' : '';
  return withoutHeader({ file, text: '' }, `${whyNotText(content)}.${cure}`);
}

export function definitionOf({ file, text }: Document): Definition {
  const matter = readFrontMatter(file, text);
  if (!matter) return withoutHeader({ file, text }, whyNoHeader(withoutByteOrderMark(text)));
  const broken = matter.flaws.find(({ kind }) => kind === 'broken');
  const pasted = broken && text.slice(0, text.length - matter.body.length).includes('\u00a0') ? NO_BREAK_SPACE : '';
  const unusable = broken && { reason: describeFlaw(broken) + pasted, at: { file, line: broken.line } };
  return { file, text, ...matter, unusable };
}

function withoutHeader({ file, text }: Document, reason: string): Definition {
  const header = new ConfigNode({}, { file, lineOf: () => 1 });
  return { file, text, header, flaws: [], body: text, bodyLine: 1, unusable: { reason, at: header } };
}

function whyNoHeader(text: string): string {
  if (/^---[ \t]*[\r\n]/.test(text)) return 'its header is never closed. End it with a `---` line.';
  if (/^\s+---/.test(text)) return 'its header does not start the file. Remove what stands before the first `---`.';
  return 'it has no header. Start it with `name` and `description` between `---` lines.';
}

export function describeFlaw({ kind, key }: Flaw): string {
  const cures: Record<Flaw['kind'], string> = {
    unquoted: `Put the value of ${code(key)} in quotes.`,
    repeated: `Write ${code(key)} once.`,
    tab: 'Indent with spaces, not tabs.',
    broken: 'Close any quote or bracket, and write text of several lines as `key: |` with the lines indented below.',
  };
  return `its header is not valid YAML. ${cures[kind]}`;
}

/** The entries of a list of tools, written as a YAML list or apart by commas or spaces. Brackets keep theirs. */
export function toolsIn(node: ConfigNode): string[] {
  const written = isJsonArray(node.value) ? node.value : [node.value ?? ''];
  return written.flatMap((item) => splitOutsideBrackets(typeof item === 'string' ? item : JSON.stringify(item)));
}

function splitOutsideBrackets(text: string): string[] {
  const entries = [''];
  let depth = 0;
  for (const character of text) {
    if (character === '(') depth += 1;
    else if (character === ')') depth = Math.max(0, depth - 1);
    if (depth === 0 && /[\s,]/.test(character)) entries.push('');
    else entries[entries.length - 1] += character;
  }
  return entries.filter(Boolean);
}

/** Where `text` stands in the value of a key, which may run over several lines. */
export function locateIn({ file, text: whole, bodyLine }: Definition, key: ConfigNode, text: string): Location {
  const { line } = key;
  const lines = whole.split(/\r\n?|\n/, bodyLine - 1).slice(line - 1);
  const offset = lines.findIndex((written) => written.includes(text));
  return { file, line: line + Math.max(0, offset) };
}

/** Notes for people, such as `README.md`, which lie among definitions without being one. */
export function isNote({ file, header }: Definition): boolean {
  return /^(?:[A-Z][A-Z_-]+|[Rr]eadme)\.md$/.test(basename(file)) && !header.get('description').exists;
}

/** The files below a folder whose names pass `wanted`, down to `depth` levels of subfolders. A link cannot loop. */
export function filesBelow(files: Files, folder: string, wanted: (name: string) => boolean, depth = 0): string[] {
  const walk = (current: string, above: readonly string[]): string[] =>
    files.list(current).flatMap((name) => {
      const path = `${current}/${name}`;
      if (name.startsWith('.') || name === 'node_modules') return [];
      const stat = files.stat(path);
      if (stat?.kind !== 'directory') return wanted(name) ? [path] : [];
      return above.length > depth || above.includes(stat.realPath) ? [] : walk(path, [...above, stat.realPath]);
    });
  return walk(folder, [throughLinks(files, folder)]);
}

/** YAML takes ` #` for the start of a comment. */
export function cutDescription({ header, text, bodyLine }: Definition): Fault[] {
  const description = header.get('description');
  if (!description.string) return [];
  const written = text.split(/\r\n?|\n/, bodyLine)[description.line - 1] ?? '';
  const lost = /^description: +[^"'|>].*? (#\S+)/.exec(written)?.[1];
  if (lost === undefined || description.string.includes(lost)) return [];
  const message = `The description ends before ${code(lost)}, which YAML takes for a comment. Put it in quotes.`;
  return [warningAt(description, 'description-cut', message)];
}
