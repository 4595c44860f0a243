import { parse, TomlError } from 'smol-toml';
import { type AST, getStaticTOMLValue, ParseError, parseTOML } from 'toml-eslint-parser';
import type { Json } from '../model/json';
import { MAX_NESTING } from '../model/limits';
import { ConfigNode, type KeyPath, nestingExceeds, type ParsedConfig } from './config-node';

export function parseTomlConfig(file: string, text: string): ParsedConfig {
  let value: Json;
  try {
    value = parse(text, { integersAsBigInt: 'asNeeded' }) as Json;
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const reason = (error.message.split('\n')[0] ?? '').replace('Invalid TOML document: ', '');
    if (reason.includes('nested')) return { kind: 'too-deep' };
    return {
      kind: 'damaged',
      problem: `invalid TOML (${reason})`,
      at: { file, line: error.line, column: error.column },
    };
  }
  if (nestingExceeds(value, MAX_NESTING)) return { kind: 'too-deep' };
  let lines: Map<string, number> | undefined;
  const lineOf = (path: KeyPath): number => {
    lines ??= indexLines(text);
    return lines.get(path.join('\0')) ?? (path.length > 0 ? lineOf(path.slice(0, -1)) : 1);
  };
  return { kind: 'parsed', root: new ConfigNode(value, { file, lineOf }) };
}

/** The first line on which each key path, and each of its prefixes, is written. */
function indexLines(text: string): Map<string, number> {
  const lines = new Map<string, number>();
  const record = (path: KeyPath, node: AST.TOMLNode): void => {
    for (let length = 1; length <= path.length; length++) {
      const key = path.slice(0, length).join('\0');
      if (!lines.has(key)) lines.set(key, node.loc.start.line);
    }
  };
  const visit = (node: AST.TOMLNode, parent: KeyPath): void => {
    if (node.type === 'TOMLKeyValue') {
      const path = [...parent, ...getStaticTOMLValue(node.key)];
      record(path, node);
      visit(node.value, path);
    } else if (node.type === 'TOMLArray') {
      node.elements.forEach((element, index) => {
        record([...parent, index], element);
        visit(element, [...parent, index]);
      });
    } else if ('body' in node) {
      const path = node.type === 'TOMLTable' ? node.resolvedKey : parent;
      record(path, node);
      for (const child of node.body) visit(child, path);
    }
  };
  try {
    visit(parseTOML(text, { tomlVersion: '1.1' }), []);
  } catch (error) {
    // The values are sound; where only this stricter parser objects, locations fall back to line 1.
    if (!(error instanceof ParseError)) throw error;
  }
  return lines;
}
