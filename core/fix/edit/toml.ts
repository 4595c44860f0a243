import { type AST, getStaticTOMLValue, ParseError, parseTOML } from 'toml-eslint-parser';
import type { KeyPath, ValueChange } from '../../model/fix';
import { isJsonArray, isJsonObject, type Json } from '../../model/json';
import { EditError, endOfLine, indentAt, spliceLines, startOfLine, withoutItem, withoutLines } from './splice';

type Table = AST.TOMLTopLevelTable | AST.TOMLTable | AST.TOMLInlineTable;

interface Placed<T> {
  readonly path: KeyPath;
  readonly node: T;
}

interface Outline {
  readonly tables: Placed<Table>[];
  readonly values: Placed<AST.TOMLContentNode>[];
}

export function editToml(text: string, change: ValueChange): string {
  const outline = outlineOf(text);
  if (change.kind === 'remove' && change.item === undefined) return withoutKey(text, outline, change);
  const node = outline.values.find(
    ({ path }) => path.length === change.path.length && startsWith(path, change.path),
  )?.node;
  if (!node) {
    if (change.kind === 'remove') return text;
    const longer = withKey(text, outline, change.path, change.kind === 'set' ? change.value : change.values);
    outlineOf(longer);
    return longer;
  }
  if (change.kind === 'set')
    return equals(node, change.value) ? text : spliceLines(text, node.range, render(change.value));
  if (node.type !== 'TOMLArray') throw new EditError(`\`${dotted(change.path)}\` is not a list`);
  if (change.kind === 'remove') {
    const index = node.elements.findIndex((element) => equals(element, change.item));
    return index < 0 ? text : editToml(withoutEntry(text, node, index), change);
  }
  const lacking = change.values.find((item) => !node.elements.some((element) => equals(element, item)));
  return lacking === undefined ? text : editToml(withEntry(text, node, render(lacking)), change);
}

function outlineOf(text: string): Outline {
  const outline: Outline = { tables: [], values: [] };
  const visit = (node: Table | AST.TOMLContentNode, path: KeyPath): void => {
    if (node.type !== 'TOMLTable' && node.type !== 'TOMLTopLevelTable') outline.values.push({ path, node });
    if (node.type === 'TOMLArray') for (const [index, item] of node.elements.entries()) visit(item, [...path, index]);
    if (!('body' in node)) return;
    outline.tables.push({ path, node });
    for (const child of node.body)
      if (child.type === 'TOMLTable') visit(child, child.resolvedKey);
      else visit(child.value, [...path, ...getStaticTOMLValue(child.key)]);
  };
  try {
    visit(parseTOML(text, { tomlVersion: '1.1' }).body[0], []);
  } catch (error) {
    throw error instanceof ParseError ? new EditError(`it would not be valid TOML (${error.message})`) : error;
  }
  return outline;
}

function withKey(text: string, { tables }: Outline, path: KeyPath, value: Json): string {
  const holder = tables
    .filter((table) => table.path.length < path.length && startsWith(path, table.path))
    .reduce((one, other) => (other.path.length > one.path.length ? other : one));
  const rest = path.slice(holder.path.length);
  const entry = `${dotted(rest)} = ${render(value)}`;
  if (holder.node.type === 'TOMLInlineTable') return withEntry(text, holder.node, entry);
  const pairs = holder.node.body.filter((child) => child.type === 'TOMLKeyValue');
  const kin = pairs.findLast(({ key }) => getStaticTOMLValue(key)[0] === rest[0]);
  if (rest.length > 1 && !kin) {
    const table = `[${dotted(path.slice(0, -1))}]\n${dotted(path.slice(-1))} = ${render(value)}`;
    const relative = tables.findLast((other) => other.node.type === 'TOMLTable' && other.path[0] === path[0]);
    const end = endOfLine(text, relative?.node.range[1] ?? text.trimEnd().length);
    return text.trim() === '' ? `${table}\n` : spliceLines(text, [end, end], `\n\n${table}`);
  }
  const previous = kin ?? pairs.at(-1) ?? (holder.node.type === 'TOMLTable' ? holder.node : undefined);
  if (previous) {
    const end = endOfLine(text, previous.range[1]);
    return spliceLines(text, [end, end], `\n${indentAt(text, previous.range[0])}${entry}`);
  }
  // Comments that open the file stay first; those that touch the first table belong to it.
  const start = /^(?:#.*\r?\n)+\r?\n|^#:schema.*\r?\n/.exec(text)?.[0].length ?? 0;
  return spliceLines(text, [start, start], start < text.length ? `${entry}\n\n` : `${entry}\n`);
}

function withoutKey(text: string, { tables, values }: Outline, change: ValueChange): string {
  const within = ({ path }: Placed<unknown>): boolean => startsWith(path, change.path);
  const headed = tables.filter(within).filter(({ node }) => node.type === 'TOMLTable');
  if (headed.length > 0)
    return headed.reduceRight((sofar, { node: { range } }) => {
      const gap = /(?<=\n)\r?\n$/.exec(sofar.slice(0, startOfLine(sofar, range[0])));
      return withoutLines(sofar, [gap?.index ?? range[0], range[1]]);
    }, text);
  const value = values.find(within)?.node;
  if (!value) return text;
  const { parent } = value;
  if (parent.type === 'TOMLArray') return withoutEntry(text, parent, parent.elements.indexOf(value));
  const table = parent.parent;
  return editToml(
    table.type === 'TOMLInlineTable'
      ? withoutEntry(text, table, table.body.indexOf(parent))
      : withoutLines(text, parent.range),
    change,
  );
}

function entriesOf(node: AST.TOMLArray | AST.TOMLInlineTable): AST.Range[] {
  return (node.type === 'TOMLArray' ? node.elements : node.body).map(({ range }) => range);
}

function withoutEntry(text: string, node: AST.TOMLArray | AST.TOMLInlineTable, index: number): string {
  return withoutItem(text, node.range, entriesOf(node), index);
}

function withEntry(text: string, node: AST.TOMLArray | AST.TOMLInlineTable, entry: string): string {
  const [start, end] = entriesOf(node).at(-1) ?? [];
  if (start === undefined || end === undefined) return spliceLines(text, [node.range[0] + 1, node.range[0] + 1], entry);
  const lineEnd = endOfLine(text, end);
  if (lineEnd >= node.range[1]) return spliceLines(text, [end, end], `, ${entry}`);
  const rest = text.slice(end, lineEnd);
  const line = `\n${indentAt(text, start)}${entry}`;
  return spliceLines(text, [end, lineEnd], /^\s*,/.test(rest) ? `${rest}${line},` : `,${rest}${line}`);
}

function startsWith(path: KeyPath, prefix: KeyPath): boolean {
  return prefix.every((key, index) => path[index] === key);
}

function dotted(path: KeyPath): string {
  return path.map((key) => (/^[\w-]+$/.test(String(key)) ? key : JSON.stringify(key))).join('.');
}

function render(value: Json): string {
  if (isJsonArray(value)) return `[${value.map(render).join(', ')}]`;
  if (!isJsonObject(value)) return JSON.stringify(value);
  const entries = Object.entries(value).map(([key, inner]) => `${dotted([key])} = ${render(inner)}`);
  return `{ ${entries.join(', ')} }`;
}

function equals(node: AST.TOMLContentNode, value: Json | undefined): boolean {
  return JSON.stringify(getStaticTOMLValue(node)) === JSON.stringify(value);
}
