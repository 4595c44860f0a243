import { basename, dirname } from 'pathe';
import { markdownBelow, type Subagent, subagentOf, subagentsIn } from '../harness/claude/subagents';
import { readDefinition } from '../harness/definitions';
import { SKILL_FILE } from '../harness/skills';
import { InputError } from '../model/errors';
import type { Evaluation } from '../model/extensions';
import type { Files } from '../model/files';
import { CONFIG_NAME, configIn, type EvalConfig, readConfig } from './config';
import { conventionalAgents } from './conventions';

const SEARCH_DEPTH = 4;
const SIGNS_OF_CLAUDE_CODE = ['settings.json', '.claude-plugin', '.claude/agents'];

interface SubjectRequest {
  readonly cwd: string;
  /** The path that the user gave. */
  readonly path?: string;
  readonly configFile?: string;
  readonly namesSuites?: boolean;
}

/** The subagents to evaluate, and the terms on which to do it. */
export interface Subject {
  readonly mode: Evaluation['mode'];
  readonly folder: string;
  readonly config: EvalConfig;
  /** Those of one group are offered to the model together. Each plugin of a collection is a group. */
  readonly groups: readonly (readonly Subagent[])[];
}

/** agent-eval-harness's conventions hold only for those who have asked for them, by its config or its layout. */
export function subjectOf(files: Files, { cwd, path, configFile, namesSuites }: SubjectRequest): Subject {
  const base = path ?? cwd;
  const has = (name: string): boolean => files.stat(`${base}/${name}`) !== undefined;
  const conventional = (config: EvalConfig, folder = config.agentSourceDir): Subject => ({
    mode: 'conventions',
    folder,
    config,
    groups: [conventionalAgents(files, folder)],
  });
  if (!files.stat(base)) throw new InputError(`${base} does not exist`);
  if (configFile !== undefined) {
    const isConfigsOwn = path === undefined || path === dirname(configFile);
    return conventional(readConfig(files, configFile), isConfigsOwn ? undefined : (usualFolder(files, base) ?? base));
  }
  if (has(CONFIG_NAME)) return conventional(readConfig(files, `${base}/${CONFIG_NAME}`));
  const ofCwd = files.stat(`${cwd}/${CONFIG_NAME}`) && readConfig(files, `${cwd}/${CONFIG_NAME}`);
  if (ofCwd && ofCwd.agentSourceDir === path) return conventional(ofCwd);
  const isClaudes = basename(base) === '.claude' || SIGNS_OF_CLAUDE_CODE.some(has);
  if (has('agents') && (has('_evals') || (namesSuites && !isClaudes))) return conventional(configIn(base));

  const folder = usualFolder(files, base);
  const groups = folder ? [subagentsIn(files, folder)] : path ? groupsAt(files, path) : [];
  if (groups.flat().length === 0)
    throw new InputError(`found no subagents in ${folder ?? base}; name their folder, or start one with --init`);
  return { mode: 'faults', folder: folder ?? base, config: configIn(base), groups };
}

function usualFolder(files: Files, base: string): string | undefined {
  const candidates = [`${base}/.claude/agents`, basename(base) === 'agents' ? base : `${base}/agents`];
  return candidates.find((folder) => files.stat(folder)?.kind === 'directory');
}

/** One file; or each `agents` folder of a collection; or a folder that holds subagents under another name. */
function groupsAt(files: Files, path: string): Subagent[][] {
  if (files.stat(path)?.kind !== 'directory') return [[subagentOf(readDefinition(files, path))]];
  const folders = markdownBelow(files, path, SEARCH_DEPTH).flatMap(
    (file) => /^.*?\/agents(?=\/)/.exec(file.slice(path.length))?.[0] ?? [],
  );
  if (folders.length > 0) return [...new Set(folders)].map((folder) => subagentsIn(files, path + folder));
  const loose = subagentsIn(files, path).filter(({ file }) => basename(file) !== SKILL_FILE);
  // In a subfolder with no subagent at all, Markdown is documentation.
  const homes = new Set(loose.filter(({ header }) => header.get('name').exists).map(({ file }) => dirname(file)));
  return [loose.filter(({ file }) => homes.has(dirname(file)))];
}
