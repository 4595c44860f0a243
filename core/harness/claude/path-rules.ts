import ignore, { type Ignore } from 'ignore';
import { LONGEST_PATH } from '../../model/limits';
import { memoize, remembered } from '../../model/memo';
import { below } from '../../model/paths';
import type { Site } from '../site';
import type { Rule } from './rule';

const SHARED_MATCHERS = 100;

/** The folder that a path rule starts from, and the rest of it in gitignore style. */
export function anchorOf(
  content: string,
  { layer }: Pick<Rule, 'layer'>,
  site: Site,
): { root: string; pattern: string } {
  if (content.startsWith('//')) return { root: '/', pattern: content.slice(1) };
  if (content.startsWith('~/')) return { root: site.home, pattern: content.slice(1) };
  if (content.startsWith('/')) return { root: layer === 'user' ? site.userFolder : site.project, pattern: content };
  return { root: site.project, pattern: content.replace(/^\.\//, '') };
}

/** To the agent, the start of `[!a]`, `[^a]` or `[[:alpha:]]` is only one more character to choose from. */
export function withPlainBrackets(pattern: string): string {
  return pattern.replace(/(?<!\\)\[(?=[!^]|\[:)/g, '[\\');
}

interface Reach {
  /** Whether `dir/**` also matches a folder of that name further down. */
  readonly anyDepth: boolean;
  /** Where a relative pattern starts, besides the project. */
  readonly extraDirectories: readonly string[];
}

/** The rules of one list for `Read` or for `Edit`. */
export class PathRules {
  /** One matcher for each file and root, since a `!` exception reaches no further than its own file. */
  private readonly groups: readonly {
    readonly root: string;
    readonly rules: readonly Rule[];
    readonly matcher: Ignore;
  }[];

  constructor(rules: readonly Rule[], site: Site, { anyDepth, extraDirectories }: Reach) {
    const groups = new Map<string, { root: string; rules: Rule[]; patterns: string[] }>();
    for (const rule of rules) {
      const content = rule.content ?? '';
      // A longer pattern can be too much for the regex engine.
      if (content.length > LONGEST_PATH) continue;
      const negation = content.startsWith('!') ? '!' : '';
      const { root, pattern } = anchorOf(content.slice(negation.length), rule, site);
      // Without its `/**`, a folder's name matches the folder itself, and at any depth unless a slash anchors it.
      const folder = pattern.replace(/(?<=.)\/\*\*$/, '');
      const widened = anyDepth || folder === pattern || folder.includes('/') ? folder : `/${folder}`;
      for (const start of /^!?~?\//.test(content) ? [root] : [root, ...extraDirectories]) {
        const group = remembered(groups, `${rule.at.file}\0${start}`, () => ({ root: start, rules: [], patterns: [] }));
        group.rules.push(rule);
        group.patterns.push(negation + withPlainBrackets(widened).replace(/^#/, '\\#').replace(/\/+/g, '/'));
      }
    }
    this.groups = Array.from(groups.values(), ({ root, rules, patterns }) => ({
      root,
      rules,
      matcher: matcherFor(JSON.stringify(patterns)),
    }));
  }

  match(path: string): Rule | undefined {
    for (const { root, rules, matcher } of this.groups) {
      const relative = below(path, root);
      const result = relative ? matcher.test(relative) : undefined;
      if (result?.ignored) return rules[Number(result.rule?.mark)];
    }
    return undefined;
  }
}

/** A matcher compiles its patterns and remembers its answers, and many harnesses have the same rules. */
const matcherFor = memoize((key): Ignore => {
  const patterns = JSON.parse(key) as string[];
  return ignore({ ignoreCase: true, allowRelativePaths: true }).add(
    patterns.map((pattern, index) => ({ pattern, mark: String(index) })),
  );
}, SHARED_MATCHERS);
