import { readFileSync } from 'node:fs';
import type { Answer, ToolCall } from '../model/decision';
import type { Agent } from '../model/machine';
import { HOME, PROJECT } from './machine';
import type { Tree } from './memory-files';

/** A harness, and what was observed of the real agent under it. */
export interface Vector {
  readonly id: string;
  readonly agent: Agent;
  readonly files: Tree;
  /** Where the agent was started, if not at the project's root. */
  readonly cwd?: string;
  readonly calls: readonly (ToolCall & { readonly id: string; readonly expect: Partial<Answer> })[];
}

const PLACES: Readonly<Record<string, string>> = { home: HOME, project: PROJECT, work: '/srv', system: '' };

function readPlaced(name: string): string {
  return readFileSync(new URL(`vectors/${name}`, import.meta.url), 'utf8')
    .replace(/<(home|work|project|system)>/g, (_, place: string) => PLACES[place] ?? '')
    .replaceAll('"symlink":"~', `"symlink":"${HOME}`);
}

export function rowsOf<Row>(name: string): Row[] {
  return readPlaced(`${name}.jsonl`)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as Row);
}

const BASE_FILES = JSON.parse(readPlaced('base-files.json')) as Record<Agent, Tree>;

export function vectorsIn(name: string): Vector[] {
  return rowsOf<Vector>(name).map((vector) => ({ ...vector, files: { ...BASE_FILES[vector.agent], ...vector.files } }));
}
