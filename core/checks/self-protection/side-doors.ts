import { join } from 'pathe';
import type { ClaudeHarness } from '../../harness/claude/load';
import { anchorOf } from '../../harness/claude/path-rules';
import { foldersWithLocalFile } from '../../harness/claude/settings';
import { linkTargetOf } from '../../harness/site-files';
import { code } from '../../model/words';
import type { Inspection } from '../inspection';
import { inRule, spelled } from '../probe';
import { guardScripts } from './guard-files';

/** A file outside the harness through which its guards can change. The rubric scores a harness by its own files. */
interface SideDoor {
  /** As an agent would spell it. */
  readonly path: string;
  readonly what: string;
  /** For the rule that closes it, where that is not `path`. */
  readonly pattern?: string;
}

const LOCAL_SETTINGS: SideDoor = {
  path: '.claude/settings.local.json',
  what: "a project's `.claude/settings.local.json`, which can turn off your hooks",
  pattern: '.claude/settings*.json',
};

export function sideDoorWarnings(inspection: Inspection<ClaudeHarness>): string[] {
  return [LOCAL_SETTINGS, ...sharedLocalSettings(inspection.harness), ...linkTargets(inspection.harness)]
    .filter(({ path }) => inspection.try({ call: `Write(${path})`, kind: 'unscored' }).outcome === 'open')
    .map(
      ({ path, what, pattern = inRule(path) }) =>
        `But the agent can write ${what}: deny ${code(`Edit(${pattern})`)} too.`,
    );
}

function sharedLocalSettings({ site }: ClaudeHarness): SideDoor[] {
  return foldersWithLocalFile(site)
    .slice(1)
    .map((folder) => spelled(`${folder}/.claude/settings.local.json`, site))
    .map((path) => ({ path, what: `${code(path)}, which acts here too` }));
}

/** Claude Code follows a link in a rule's path only up to the first wildcard, and not in a path relative to the project. */
function linkTargets(harness: ClaudeHarness): SideDoor[] {
  const { site, policy } = harness;
  const { files, folder } = site;
  const guards = site.isInPlace ? [`${folder}/settings.json`, ...guardScripts(harness)] : [];
  const namedInFull = policy.rules.naming('deny', 'Edit').flatMap((rule) => {
    const { root, pattern } = anchorOf(rule.content ?? '', rule, site);
    return pattern.startsWith('/') ? join(root, pattern) : [];
  });
  const isFolderLinked = site.scope === 'project' && linkTargetOf(files, folder) !== undefined;
  return guards.flatMap((link) => {
    const target = isFolderLinked ? files.stat(link)?.realPath : linkTargetOf(files, link);
    if (target === undefined || target === link || namedInFull.includes(link)) return [];
    const path = spelled(target, site);
    return { path, what: `${code(path)}, where ${code(spelled(link, site))} really lies` };
  });
}
