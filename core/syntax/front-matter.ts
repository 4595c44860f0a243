import { parseDocument } from 'yaml';
import { isJsonObject, type JsonObject } from '../model/json';
import { MAX_NESTING } from '../model/limits';
import { ConfigNode, type KeyPath, nestingExceeds } from './config-node';
import { withoutByteOrderMark } from './source';

const FENCED = /^---[ \t]*\r?\n([\s\S]*?)^---[ \t]*\r?$/my;

/** The YAML header of a Markdown file, or undefined if it has none. */
export function parseFrontMatter(file: string, text: string): ConfigNode | undefined {
  FENCED.lastIndex = 0;
  const header = FENCED.exec(withoutByteOrderMark(text))?.[1];
  if (header === undefined) return undefined;
  const lines = header.split(/\r?\n/);
  const lineOf = ([key]: KeyPath): number => lines.findIndex((line) => line.startsWith(`${key}:`)) + 2;
  return new ConfigNode(asYaml(header) ?? asKeyLines(lines), { file, lineOf });
}

function asYaml(header: string): JsonObject | undefined {
  try {
    const document = parseDocument(header, { logLevel: 'silent' });
    const value: unknown = document.errors.length === 0 && document.toJS();
    return isJsonObject(value) && !nestingExceeds(value, MAX_NESTING) ? value : undefined;
  } catch {
    // Unresolved aliases and alias bombs throw.
    return undefined;
  }
}

/** Many real headers are not valid YAML (an unquoted colon in a description), and the agent still loads them. */
function asKeyLines(lines: readonly string[]): JsonObject {
  const pairs = lines.map((line) => /^([\w-]+):(.*)$/.exec(line)).filter((match) => match !== null);
  return Object.fromEntries(pairs.map(([, key = '', value = '']) => [key, value.trim()]));
}
