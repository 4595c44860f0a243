import { createScanner, type Node, type ParseError, parse, parseTree, printParseErrorCode } from 'jsonc-parser';
import { type Json, tryParseJson } from '../model/json';
import { MAX_NESTING } from '../model/limits';
import type { Location } from '../model/location';
import { memoize, perObject } from '../model/memo';
import { ConfigNode, type KeyPath, nestingExceeds, type ParsedConfig } from './config-node';
import { Source } from './source';

/** A user's settings are parsed again for each project. */
const CACHED_TREES = 16;

export function parseJsonConfig(file: string, text: string): ParsedConfig {
  const source = new Source(file, text);
  const value = tryParseJson(text);
  if (value === undefined) return bracketsNestTooDeep(text) ? { kind: 'too-deep' } : describeDamage(source);
  if (nestingExceeds(value, MAX_NESTING)) return { kind: 'too-deep' };
  const lineOf = (path: KeyPath): number => source.lineAt(offsetOf(treeOf(text), path));
  return { kind: 'parsed', root: new ConfigNode(value, { file, lineOf }) };
}

const treeOf = memoize(parseTree, CACHED_TREES);

/** Keys that a later key of the same name overrides. */
export function overriddenKeys(file: string, text: string): { key: string; at: Location }[] {
  const source = new Source(file, text);
  const found: { key: string; at: Location }[] = [];
  const visit = (node: Node): void => {
    if (node.type === 'object') {
      for (const property of node.children ?? []) {
        const key = keyOf(property);
        if (propertiesOf(node).get(key) !== property) found.push({ key, at: source.locate(property.offset) });
      }
    }
    node.children?.forEach(visit);
  };
  const tree = treeOf(text);
  if (tree) visit(tree);
  return found;
}

/** Of duplicate keys the last wins, as in `JSON.parse`; the library's own look-up finds the first. */
const propertiesOf = perObject(
  (object: Node) => new Map(object.children?.map((property) => [keyOf(property), property])),
);

function keyOf(property: Node): string {
  return String(property.children?.[0]?.value);
}

function offsetOf(root: Node | undefined, path: KeyPath): number {
  let node = root;
  let offset = root?.offset ?? 0;
  for (const key of path) {
    if (!node) break;
    const child = typeof key === 'number' ? node.children?.[key] : propertiesOf(node).get(key);
    offset = child?.offset ?? offset;
    node = child?.type === 'property' ? child.children?.[1] : child;
  }
  return offset;
}

/** The forgiving parser recurses, so damaged text is measured before it gets there. */
function bracketsNestTooDeep(text: string): boolean {
  const scanner = createScanner(text, true);
  let depth = 0;
  for (scanner.scan(); scanner.getTokenOffset() < text.length && depth <= MAX_NESTING; scanner.scan()) {
    const token = text.charAt(scanner.getTokenOffset());
    if (token === '{' || token === '[') depth += 1;
    else if (token === '}' || token === ']') depth = Math.max(0, depth - 1);
  }
  return depth > MAX_NESTING;
}

const PROBLEMS: Readonly<Record<string, string>> = {
  InvalidCommentToken: 'a comment, which JSON does not allow; remove it',
  CommaExpected: 'a missing comma; add it',
  ColonExpected: 'a key without a colon; add it',
  CloseBraceExpected: 'an object that is never closed; add the `}`',
  CloseBracketExpected: 'a list that is never closed; add the `]`',
  EndOfFileExpected: 'text after the end of the object; remove it',
  UnexpectedEndOfString: 'a string that is never closed; add the `"`',
  InvalidEscapeCharacter: 'a backslash that escapes nothing; write `\\\\`',
  InvalidCharacter: 'a raw tab or control character in a string; escape it',
  InvalidSymbol: 'text that is not JSON; strings and keys need straight double quotes',
};

function describeDamage(source: Source): ParsedConfig {
  const errors: ParseError[] = [];
  const salvage = parse(source.text, errors, { disallowComments: true }) as Json | undefined;
  const offset = errors[0]?.offset ?? 0;
  const before = source.text.slice(0, offset).trimEnd();
  if (before.endsWith(',') && /[\]}]/.test(source.text.charAt(offset))) {
    const problem = 'a trailing comma, which JSON does not allow; remove it';
    return { kind: 'damaged', problem, at: source.position(before.length - 1), salvage };
  }
  const problem = (errors[0] && PROBLEMS[printParseErrorCode(errors[0].error)]) ?? 'invalid JSON; mend it here';
  return { kind: 'damaged', problem, at: source.position(offset), salvage };
}
