import { resolve } from 'pathe';
import type { Subagent } from '../core/harness/claude/subagents';
import { withoutCredentials } from '../core/harness/site-files';
import type { Overlap, Point } from '../core/model/extensions';
import { type RoutingCase, readCases } from '../core/subagents/cases';
import { CONFIG_NAME, configIn, type EvalConfig, readConfig } from '../core/subagents/config';
import { conventionalAgents } from '../core/subagents/conventions';
import { OVERLAPPING, overlapOf, similarPairs } from '../core/subagents/overlap';
import type { Described } from '../core/subagents/routing';
import { spawnSuite as spawnSuiteIn } from '../core/subagents/spawn';
import { diskFiles } from './files/disk';

// What `harness-scorecard/agents` exports. Bad input throws an error that names the file and the line.

export type { Overlap, Point, Routing, RoutingRow } from '../core/model/extensions';
export { routingSuite } from '../core/subagents/cases';
export { DEFAULTS } from '../core/subagents/config';
export { fenceAudit, schemaSuite, staticSuite } from '../core/subagents/conventions';
export { extractJson, type ReplySchema, validateAgainst } from '../core/subagents/replies';
export { route } from '../core/subagents/routing';
export type { EvalConfig, RoutingCase, Subagent };

export interface ConfigOptions {
  readonly configPath?: string;
  readonly cwd?: string;
}

/** The config at the path given, else at `AGENT_EVAL_CONFIG`, else in the working directory, else the defaults. */
export function loadConfig(from: string | ConfigOptions = {}): EvalConfig {
  const options: ConfigOptions = typeof from === 'string' ? { configPath: from } : from;
  const { configPath = process.env.AGENT_EVAL_CONFIG, cwd = '.' } = options;
  const files = withoutCredentials(diskFiles);
  const file = resolve(cwd, configPath || CONFIG_NAME);
  return configPath || files.stat(file) ? readConfig(files, file) : configIn(resolve(cwd));
}

/** The `*.md` files directly in a folder, or in a config's `agentSourceDir`. */
export function loadAgents(from: string | EvalConfig): Subagent[] {
  const folder = typeof from === 'string' ? from : from.agentSourceDir;
  return conventionalAgents(withoutCredentials(diskFiles), resolve(folder));
}

/** The routing cases in a file, or in a config's `casesFile`. */
export function loadCases(from: string | EvalConfig): RoutingCase[] {
  return readCases(withoutCredentials(diskFiles), resolve(typeof from === 'string' ? from : from.casesFile));
}

/** The pairs whose descriptions share a fifth of their words or more, the closest first. */
export function overlapAudit(agents: readonly Described[], least = OVERLAPPING): Overlap[] {
  return similarPairs(agents, least).map(overlapOf);
}

/** One point for each recorded reply. With `strict`, a failed one more for each reply or schema that is missing. */
export function spawnSuite(agents: readonly Subagent[], config: EvalConfig, { strict = false } = {}): Point[] {
  const { points, gaps = [] } = spawnSuiteIn(withoutCredentials(diskFiles), agents, config, strict);
  return [...points, ...(strict ? gaps : [])];
}
