import type { Location } from '../../model/location';
import { code, plural } from '../../model/words';
import type { ConfigNode } from '../../syntax/config-node';
import type { Loader } from '../loader';
import { linkTargetOf } from '../site-files';
import { reportDeadRules } from './dead-rules';
import type { Layers } from './layers';
import { MIGRATED_PROGRAMS, RELEASE } from './release';
import { type ReadRules, readRules } from './rule-file';
import { type PrefixRule, patternText, Rules } from './rules';
import type { DomainEntry } from './sandbox';
import { isRulesFile } from './stray-files';

interface LoadedRules {
  readonly rules: Rules;
  readonly ruledDomains: readonly DomainEntry[];
  /** A rules file that we could not evaluate. */
  readonly unreadRules: Location | undefined;
}

export function loadRules(loader: Loader, { folders, requirements }: Layers): LoadedRules {
  const { files } = loader.site;
  const results = folders.flatMap(({ layer, path }) =>
    files
      .list(`${path}/rules`)
      .filter(isRulesFile)
      .map((name) => `${path}/rules/${name}`)
      .filter((file) => files.stat(file)?.kind === 'file' && !isSkippedAsLink(loader, file))
      .map((file) => ({ file, read: readFile(loader, file, layer) })),
  );
  const errors = results.flatMap(({ read }) => (read?.kind === 'error' ? read : []));
  const sound = results.flatMap(({ read }) => (read?.kind === 'loaded' ? read : []));
  const others = sound.reduce((count, { rules }) => count + rules.length, 0);
  for (const { problem, at } of errors) {
    const loss = others > 0 ? `, and with it the ${plural(others, 'rule')} of the other rules files` : '';
    loader.fault('file-dropped', `Codex drops every rule in this file${loss}: ${problem}.`, at);
  }
  const kept = errors.length > 0 ? [] : sound;
  const required = requirements?.get('rules', 'prefix_rules').items().map(requiredRule) ?? [];
  const all = [...required, ...kept.flatMap(({ rules }) => rules)].filter(({ pattern }) => pattern.length > 0);
  const rules = new Rules(markDoomed(loader, all), new Map(kept.flatMap(({ hostPaths }) => hostPaths)));
  reportDeadRules(loader, rules);
  const unread = errors.length > 0 ? undefined : results.find(({ read }) => !read || read.kind === 'unknown');
  return {
    rules,
    ruledDomains: kept.flatMap(({ domains }) => domains),
    unreadRules: unread && { file: unread.file, line: 1 },
  };
}

function isSkippedAsLink(loader: Loader, file: string): boolean {
  if (linkTargetOf(loader.site.files, file) === undefined) return false;
  loader.fault(
    'file-never-read',
    'Codex skips a rules file that is a symbolic link, so none of these rules is in force. Link the whole `rules` folder instead, or put a copy here.',
    { file, line: 1 },
  );
  return true;
}

function readFile(loader: Loader, file: string, layer: PrefixRule['layer']): ReadRules | undefined {
  const text = loader.configText(file);
  const read = text === undefined ? undefined : readRules(file, text, layer, loader.site.regexes);
  if (read?.kind === 'unknown') loader.unreadable(file, `we cannot evaluate line ${read.at.line}, as ${read.reason}`);
  if (read?.kind === 'loaded') loader.countRules(read.rules.length, file);
  return read;
}

function requiredRule(node: ConfigNode): PrefixRule {
  const pattern = node
    .get('pattern')
    .items()
    .map((item) => [item.get('token').string ?? [], item.get('any_of').strings()].flat());
  return {
    pattern,
    decision: node.get('decision').string === 'prompt' ? 'prompt' : 'forbidden',
    layer: 'managed',
    isRequired: true,
    at: node,
  };
}

/** Grading still counts these rules: older releases obey them, and so does this one if they are written again. */
function markDoomed(loader: Loader, rules: readonly PrefixRule[]): readonly PrefixRule[] {
  const { files, userFolder, usesRecordedTrust } = loader.site;
  const file = `${userFolder}/rules/default.rules`;
  const hasRules = usesRecordedTrust && rules.some(({ at }) => at.file === file);
  const content = hasRules && !files.stat(`${userFolder}/.sandbox_migration`) ? files.read(file) : undefined;
  if (content?.kind !== 'text') return rules;
  const lines = content.text.split(/\r?\n/);
  const doomed = MIGRATED_PROGRAMS.map((program) => `prefix_rule(pattern=["${program}"], decision="allow")`);
  return rules.map((rule) => {
    if (rule.at.file !== file || !doomed.includes(lines[rule.at.line - 1] ?? '')) return rule;
    const message = `${RELEASE} deletes the allow rule ${code(patternText(rule))} when it first starts. Older releases obey it, so it is graded as in force. Remove it.`;
    loader.note('rule-misleading', message, rule.at);
    return { ...rule, isDoomed: true };
  });
}
