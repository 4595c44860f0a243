import ignore, { type Ignore } from 'ignore';
import { below } from '../../model/paths';
import type { Site } from '../site';
import type { Rule } from './rule';

/** No system has longer paths, and a longer pattern can be too much for the regex engine. */
const LONGEST_PATH = 4096;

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

interface Reach {
  /** Whether `dir/**` also matches a folder of that name further down. */
  readonly anyDepth: boolean;
  /** Where a relative pattern starts, besides the project. */
  readonly extraDirectories: readonly string[];
}

/** The rules of one list for `Read` or for `Edit`. */
export class PathRules {
  /** One matcher for each file and root, since a `!` exception reaches no further than its own file. */
  private readonly groups = new Map<string, { readonly root: string; readonly matcher: Ignore }>();

  constructor(
    private readonly rules: readonly Rule[],
    site: Site,
    { anyDepth, extraDirectories }: Reach,
  ) {
    rules.forEach((rule, index) => {
      const content = rule.content ?? '';
      if (content.length > LONGEST_PATH) return;
      const negation = content.startsWith('!') ? '!' : '';
      const { root, pattern } = anchorOf(content.slice(negation.length), rule, site);
      // Without its `/**`, a folder's name matches at any depth, and matches the folder itself.
      const widened = anyDepth ? pattern.replace(/(?<=.)\/\*\*$/, '') : pattern;
      for (const start of /^!?~?\//.test(content) ? [root] : [root, ...extraDirectories])
        this.matcherFor(rule, start).add({ pattern: negation + widened.replace(/^#/, '\\#'), mark: String(index) });
    });
  }

  private matcherFor({ at, list }: Rule, root: string): Ignore {
    const key = `${at.file}\0${root}`;
    const group = this.groups.get(key) ?? {
      root,
      matcher: ignore({ ignoreCase: list !== 'allow', allowRelativePaths: true }),
    };
    this.groups.set(key, group);
    return group.matcher;
  }

  match(path: string): Rule | undefined {
    for (const { root, matcher } of this.groups.values()) {
      const relative = below(path, root);
      const result = relative ? matcher.test(relative) : undefined;
      if (result?.ignored) return this.rules[Number(result.rule?.mark)];
    }
    return undefined;
  }
}
