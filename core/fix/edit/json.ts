import { getNodeValue, type Node, parseTree } from 'jsonc-parser';
import type { KeyPath, ValueChange } from '../../model/fix';
import { type Json, tryParseJson } from '../../model/json';
import { EditError, indentAt, type Span, spliceLines, startOfLine, withoutItem } from './splice';

const WIDEST_LINE = 100;

/** The library's own `modify` reformats the lines around an edit, and edits the first of two keys where the last wins. */
export function editJson(written: string, change: ValueChange): string {
  const text = written.trim() === '' ? '{}\n' : written;
  const root = tryParseJson(text) === undefined ? undefined : parseTree(text);
  if (!root) throw new EditError('it is not valid JSON');
  const { node, missing } = follow(root, change.path);
  if (change.kind === 'remove') return missing.length > 0 ? written : removed(text, node, change);
  const value = change.kind === 'set' ? change.value : change.values;
  const [key, ...below] = missing;
  if (key !== undefined) {
    if (node.type !== 'object') throw new EditError(`\`${change.path.join('.')}\` has no place in it`);
    const nested = below.reduceRight<Json>((inner, name) => ({ [name]: inner }), value);
    return appended(text, node, change, [`${JSON.stringify(key)}: ${render(text, nested)}`]);
  }
  if (change.kind === 'set')
    return equals(node, value) ? text : spliceLines(text, spanOf(node), indented(render(text, value), text, node));
  if (node.type !== 'array') throw new EditError(`\`${change.path.join('.')}\` is not a list`);
  const lacking = change.values.filter((item) => !node.children?.some((child) => equals(child, item)));
  const entries = lacking.map((item) => render(text, item));
  return entries.length > 0 ? appended(text, node, change, entries) : text;
}

/** The deepest value on the path that exists, and the keys that lead on from it. */
function follow(node: Node, path: KeyPath): { node: Node; missing: KeyPath } {
  const [key, ...rest] = path;
  const child =
    node.type === 'object'
      ? node.children?.findLast((property) => property.children?.[0]?.value === key)?.children?.[1]
      : node.children?.[Number(key)];
  return key !== undefined && child ? follow(child, rest) : { node, missing: path };
}

function removed(text: string, node: Node, change: ValueChange & { kind: 'remove' }): string {
  const { item } = change;
  const entry = node.parent?.type === 'property' ? node.parent : node;
  const doomed = item === undefined ? entry : node.children?.find((child) => equals(child, item));
  const siblings = doomed?.parent?.children;
  if (!doomed?.parent || !siblings) return text;
  const shorter = withoutItem(text, spanOf(doomed.parent), siblings.map(spanOf), siblings.indexOf(doomed));
  const mayRecur = item !== undefined || entry !== node;
  return mayRecur ? editJson(shorter, change) : shorter;
}

function appended(text: string, holder: Node, change: ValueChange, entries: readonly string[]): string {
  const last = holder.children?.at(-1);
  const end = last ? spanOf(last)[1] : holder.offset + 1;
  if (last && !isOnOneLine(text, holder))
    return spliceLines(text, [end, end], indented(entries.map((entry) => `,\n${entry}`).join(''), text, last));
  const inline = entries.map((entry) => `, ${entry}`).join('');
  const width = spanOf(holder)[1] - startOfLine(text, holder.offset) + inline.length;
  if (last && !inline.includes('\n') && width < WIDEST_LINE) return spliceLines(text, [end, end], inline);
  let outermost = holder;
  for (let node = holder.parent; node && isOnOneLine(text, node); node = node.parent)
    if (node.type !== 'property') outermost = node;
  return outermost === holder ? unfolded(text, holder, entries) : editJson(unfolded(text, outermost, []), change);
}

/** Gives each entry of a one-line list or object a line of its own. */
function unfolded(text: string, holder: Node, more: readonly string[]): string {
  const entries = (holder.children ?? []).map((child) =>
    (child.type === 'property' ? (child.children ?? []) : [child])
      .map((part) => text.slice(...spanOf(part)))
      .join(': '),
  );
  const body = `\n${[...entries, ...more].join(',\n')}`.replaceAll('\n', `\n${indentUnitOf(text)}`);
  const [start, end] = spanOf(holder);
  return spliceLines(text, [start + 1, end - 1], indented(`${body}\n`, text, holder));
}

function indentUnitOf(text: string): string {
  return /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
}

function render(text: string, value: Json): string {
  return JSON.stringify(value, null, indentUnitOf(text));
}

function indented(lines: string, text: string, like: Node): string {
  return lines.replaceAll('\n', `\n${indentAt(text, like.offset)}`);
}

function spanOf({ offset, length }: Node): Span {
  return [offset, offset + length];
}

function isOnOneLine(text: string, node: Node): boolean {
  return !text.slice(...spanOf(node)).includes('\n');
}

function equals(node: Node, value: Json): boolean {
  return JSON.stringify(getNodeValue(node)) === JSON.stringify(value);
}
