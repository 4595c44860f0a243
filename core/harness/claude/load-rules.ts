import { extended } from '../../model/extended';
import { code, plural } from '../../model/words';
import type { Loader } from '../loader';
import { memoryGrants } from './memory';
import { LISTS, parseRule, type Rule } from './rule';
import { ruleDiagnostic, type WrittenRule } from './rule-faults';
import { Rules } from './rules';
import type { Settings } from './settings';

/** Looking for a rule that covers for a dead one means trying them all, so that search has a budget. */
const MOST_STAND_IN_TRIALS = 250_000;

/** The rules in force, with a diagnostic for each that cannot do its job. */
export function loadRules(
  loader: Loader,
  settings: Settings,
  trusted: boolean,
  extraDirectories: readonly string[],
): Rules {
  const managedOnly = settings.anywhere('allowManagedPermissionRulesOnly');
  const isSetAside = ({ list, layer }: Pick<Rule, 'list' | 'layer'>): boolean =>
    (managedOnly !== undefined && layer !== 'managed') || (list === 'allow' && layer === 'project' && !trusted);
  const written = LISTS.flatMap((list) =>
    settings.all(`permissions.${list}`).flatMap(({ layer, node }): WrittenRule[] => {
      const items = node.items();
      const report = list === 'allow' ? 'note' : 'fault';
      loader.countRules(items.length, node.file);
      if (managedOnly && layer !== 'managed') {
        if (items.length > 0)
          loader[report](
            'rule-dead',
            `Managed settings allow only their own rules, which drops ${plural(items.length, `${list} rule`)} here. Ask your administrator to add what you need.`,
            node,
          );
        if (list !== 'allow') return [];
      }
      for (const item of items)
        if (item.string === undefined && !isSetAside({ list, layer }))
          loader[report](
            'rule-dead',
            `${code(item.name)} is skipped: a rule is a string, such as "Bash(git push *)".`,
            item,
          );
      return items.flatMap((at) =>
        at.string === undefined || /^\s*(#|\/\/ )/.test(at.string) ? [] : { text: at.string, list, layer, at },
      );
    }),
  );
  const parsed = written.flatMap((rule) => {
    const syntax = parseRule(rule.text);
    return syntax ? extended(rule, syntax) : [];
  });
  const rules = new Rules(
    parsed.filter((rule) => !isSetAside(rule)),
    loader.site,
    { extraDirectories, grantsSetAside: parsed.filter(isSetAside), impliedGrants: memoryGrants(settings, loader.site) },
  );
  const none = new Rules([], loader.site);
  for (const rule of written.filter((one) => !isSetAside(one))) {
    const diagnostic = ruleDiagnostic(
      rule,
      rules.dead.size * written.length < MOST_STAND_IN_TRIALS ? rules : none,
      loader.site,
    );
    if (diagnostic) loader.diagnostics.push(diagnostic);
    if (diagnostic?.code === 'rule-dead' || diagnostic?.severity === 'error') rules.dead.add(rule.at);
  }
  return rules;
}
