import { basename } from 'pathe';
import type { Files } from '../../model/files';
import type { Location } from '../../model/location';
import { code } from '../../model/words';
import { type Definition, filesBelow, isNote, readDefinition, toolsIn } from '../definitions';

const FOLDER_DEPTH = 3;

/** A subagent's file as Claude Code reads it. */
export interface Subagent extends Definition {
  /** The file's name, where the header gives none. */
  readonly name: string;
  readonly description: string;
  /** Undefined where it inherits every tool. */
  readonly tools: readonly string[] | undefined;
  readonly disallowedTools: readonly string[];
  readonly at: Location;
  /** Why Claude Code skips it. */
  readonly notLoaded: Definition['unusable'];
}

export function markdownBelow(files: Files, folder: string, depth = FOLDER_DEPTH): string[] {
  return filesBelow(files, folder, (name) => name.endsWith('.md'), depth);
}

/** Every file of an `agents` folder that is meant as a subagent, loaded or not. */
export function subagentsIn(files: Files, folder: string): Subagent[] {
  return markdownBelow(files, folder)
    .map((file) => subagentOf(readDefinition(files, file)))
    .filter((subagent) => !isNote(subagent));
}

export function subagentOf(definition: Definition): Subagent {
  const { file, header } = definition;
  const tools = toolsIn(header.get('tools'));
  return {
    ...definition,
    name: header.get('name').string?.trim() || basename(file, '.md'),
    description: header.get('description').string?.trim() ?? '',
    tools: tools.length === 0 || tools.includes('*') ? undefined : tools,
    disallowedTools: toolsIn(header.get('disallowedTools')),
    at: { file, line: 1 },
    notLoaded: definition.unusable ?? whyNotLoaded(definition),
  };
}

function whyNotLoaded({ header }: Definition): Subagent['notLoaded'] {
  for (const at of [header.get('name'), header.get('description')]) {
    if (at.string?.trim()) continue;
    const key = code(at.name);
    const isAbsent = at.string !== undefined || (at.value ?? undefined) === undefined;
    return { at, reason: isAbsent ? `it has no ${key}. Add one.` : `its ${key} is not text. Put it in quotes.` };
  }
  const name = header.get('name');
  return name.string?.includes(':') ? { at: name, reason: 'its `name` has a colon. Use a hyphen.' } : undefined;
}

/** Of the loaded subagents that share a name, the one that the model is offered: the last. */
export function offered<T extends Subagent>(subagents: readonly T[]): T[] {
  const loaded = subagents.filter(({ notLoaded }) => !notLoaded);
  return [...new Map(loaded.map((subagent) => [subagent.name, subagent])).values()];
}
