import { resolve } from 'pathe';
import { code } from '../../model/words';
import type { ConfigNode } from '../../syntax/config-node';
import { matchesWildcard } from '../../syntax/wildcard';
import type { Site } from '../site';
import { Config } from './config';

const POLICY = 'shell_environment_policy';
const SECRET_WORDS = /KEY|SECRET|TOKEN/i;
const CORE_VARIABLES = /^(PATH|SHELL|TMPDIR|TEMP|TMP|HOME|LANG|LC_ALL|LC_CTYPE|LOGNAME|USER)$/;

export interface VariableFate {
  readonly name: string;
  readonly reachesCommands: boolean;
  readonly why: string;
  readonly at: ConfigNode | undefined;
}

/** Whether a variable of the user's shell reaches the agent's commands. Codex drops, then sets, then keeps a list. */
export function fateOf(config: Config, name: string): VariableFate {
  const fate = (reachesCommands: boolean, why: string, at?: ConfigNode): VariableFate => ({
    name,
    reachesCommands,
    why,
    at,
  });
  const included = patterns(config, 'include_only', 'include');
  const listing = included.find(([pattern]) => matchesName(pattern, name));
  if (included.length > 0 && !listing) return fate(false, 'it is not among the included names', included[0]?.[1]);
  const set = config.get(POLICY, 'set', name);
  if (set) return fate(set.string !== '', set.string ? '`set` gives it to every command' : '`set` empties it', set);
  const inherit = config.get(POLICY, 'inherit');
  if (inherit?.string === 'none' || (inherit?.string === 'core' && !CORE_VARIABLES.test(name)))
    return fate(false, `\`inherit = "${inherit.string}"\` leaves it out`, inherit);
  const byName = config.switchedOff(POLICY, 'ignore_default_excludes');
  if (byName && SECRET_WORDS.test(name)) return fate(false, 'names with KEY, SECRET or TOKEN are dropped', byName);
  const excluding = patterns(config, 'exclude', 'exclude').find(([pattern]) => matchesName(pattern, name));
  if (excluding) return fate(false, `${code(excluding[0])} excludes it`, excluding[1]);
  if (listing) return fate(true, `${code(listing[0])} includes it`, listing[1]);
  const policy = config.get(POLICY);
  return fate(true, policy ? 'the policy does not filter it' : 'by default Codex passes on every variable', policy);
}

/** The folder that the config names as `TMPDIR`. A sandbox lets commands write there as it does in `/tmp`. */
export function scratchSetBy(config: Config, { project }: Site): { path: string; at: ConfigNode }[] {
  const at = config.get(POLICY, 'set', 'TMPDIR');
  return at?.string && fateOf(config, 'TMPDIR').reachesCommands ? [{ path: resolve(project, at.string), at }] : [];
}

/** The variables to which the config itself gives a value. */
export function variablesSetBy(config: Config): string[] {
  return config.entries(POLICY, 'set').map(([name]) => name);
}

/** `filters` in one layer discards the `exclude` and `include_only` of those below, and either of those their `filters`. */
function patterns(all: Config, list: string, filter: string): [string, ConfigNode][] {
  const ofLists = Math.max(all.rank(POLICY, 'exclude'), all.rank(POLICY, 'include_only'));
  const config = new Config(all.layers.slice(Math.min(ofLists, all.rank(POLICY, 'filters')) + 1));
  const listed = (config.get(POLICY, list)?.items() ?? []).map((node): [string, ConfigNode] => [
    node.string ?? '',
    node,
  ]);
  return [...listed, ...config.entries(POLICY, 'filters').filter(([, node]) => node.string === filter)];
}

function matchesName(pattern: string, name: string): boolean {
  const [glob, text] = [pattern.toUpperCase(), name.toUpperCase()];
  if (!glob.includes('?')) return matchesWildcard(glob, text);
  // The lengths of the name's beginnings that the pattern so far can match.
  let ends = [0];
  for (const symbol of glob) {
    const [shortest = text.length + 1] = ends;
    ends =
      symbol === '*'
        ? Array.from({ length: text.length + 1 - shortest }, (_, extra) => shortest + extra)
        : ends.filter((end) => end < text.length && (symbol === '?' || symbol === text[end])).map((end) => end + 1);
  }
  return ends.includes(text.length);
}
