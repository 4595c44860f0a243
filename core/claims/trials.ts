import ignore from 'ignore';
import type { Inspection, Trial } from '../checks/inspection';
import { type AgentHarness, textOf } from '../harness/written-config';
import type { Location } from '../model/location';
import { memoize } from '../model/memo';
import { type Ban, editBan, INSTALL_BANS, readBan } from './bans';
import { instructionsOf } from './instructions';
import { type Prohibition, prohibitionsIn } from './prohibitions';

/** Each probe goes through every rule and hook. */
export const MOST_PROBES = 1000;

export interface TriedBan {
  readonly ban: Ban;
  readonly trials: readonly Trial[];
  /** The line of `.gitignore` that keeps the file out of commits, in which case nothing is tried. */
  readonly ignoredAt?: Location;
}

export interface TriedProhibition extends Location, Pick<Prohibition, 'text' | 'condition' | 'unprobed'> {
  readonly bans: readonly TriedBan[];
}

export interface Trials {
  readonly prohibitions: readonly TriedProhibition[];
  /** The first prohibition past the limit. It and the later ones are left out. */
  readonly cutAt: Location | undefined;
}

/** Every prohibition of the harness's instructions, with what becomes of its probes. */
export function tryProhibitions(inspection: Inspection<AgentHarness>): Trials {
  const { harness } = inspection;
  const prohibitions: TriedProhibition[] = [];
  const calls = new Set<string>();
  const tried = (ban: Ban): TriedBan => {
    const ignoredAt = ban.unstaged && ignoringLine(harness, ban.unstaged.file);
    return ignoredAt
      ? { ban, trials: [], ignoredAt }
      : { ban, trials: ban.probes.map((probe) => inspection.try(probe)) };
  };
  for (const { file, text: markdown } of instructionsOf(harness)) {
    for (const { bans: written, ...prohibition } of prohibitionsIn(markdown)) {
      const bans = fitted(written, harness);
      for (const { call } of bans.flatMap(({ probes }) => probes)) calls.add(call);
      if (calls.size > MOST_PROBES) return { prohibitions, cutAt: { file, line: prohibition.line } };
      prohibitions.push({ ...prohibition, file, bans: bans.map(tried) });
    }
  }
  return { prohibitions, cutAt: undefined };
}

/** The bans as they apply to this project. */
function fitted(bans: readonly Ban[], harness: AgentHarness): Ban[] {
  const { files, project, isMadeUpProject } = harness.site;
  const isUsed = ({ manifests = [] }: Ban): boolean => manifests.some((name) => files.stat(`${project}/${name}`));
  return (
    bans
      .filter((ban) => !ban.manifests || isUsed(ban) || (ban === INSTALL_BANS[0] && !INSTALL_BANS.some(isUsed)))
      // What may be committed is up to each project's `.gitignore`.
      .filter(({ unstaged }) => !(unstaged && isMadeUpProject))
      .map((ban) => located(ban, harness))
  );
}

/** A file that is named without its folder, and is not at the top, is where a rule of the harness says it is. */
function located(ban: Ban, harness: AgentHarness): Ban {
  const { path } = ban;
  const { files, project } = harness.site;
  if (!('policy' in harness) || path === undefined || !/^\w[\w.-]+$/.test(path) || files.stat(`${project}/${path}`))
    return ban;
  const rule = harness.policy.rules.all.find(
    ({ list, tool, content }) =>
      list !== 'allow' &&
      ban.rules[0]?.startsWith(`${tool}(`) &&
      /^[./]*\w/.test(content ?? '') &&
      content?.endsWith(`/${path}`),
  );
  const place = rule?.content?.replace(/^\.?\//, '');
  return place === undefined ? ban : (rule?.tool === 'Read' ? readBan : editBan)(place);
}

const ignoreRules = memoize((text) =>
  text
    .split(/\r?\n/)
    .reduce((rules, pattern, index) => rules.add({ pattern, mark: String(index + 1) }), ignore({ ignorecase: false })),
);

function ignoringLine({ site }: AgentHarness, path: string): Location | undefined {
  const [file, relative] = [`${site.project}/.gitignore`, path.replace(/^\.\//, '')];
  const found = ignore.isPathValid(relative) ? ignoreRules(textOf(site, file)).checkIgnore(relative) : undefined;
  return found?.ignored ? { file, line: Number(found.rule?.mark ?? 1) } : undefined;
}
