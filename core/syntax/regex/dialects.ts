import { memoize } from '../../model/memo';
import { fromPerlLike } from './perl';
import { fromPosix } from './posix';
import { Invalid, type Translation, Untranslatable } from './translation';

export { characterClass, followsLocale } from './classes';
export { escapeRegex, type Translation } from './translation';

/** `pcre` also stands for jq's Oniguruma, but for the few parts that jq's model keeps from it. */
export type Dialect = 'basic' | 'extended' | 'pcre' | 'python';

/** `flags` may hold `i`, `m`, `s` and `x`, with the meaning that they have in PCRE. */
export function translate(dialect: Dialect, pattern: string, flags = ''): Translation {
  return TRANSLATORS[dialect](flags)(pattern);
}

const TRANSLATORS: Readonly<Record<Dialect, (flags: string) => (pattern: string) => Translation>> = {
  basic: memoize((flags) => translator('basic', flags)),
  extended: memoize((flags) => translator('extended', flags)),
  pcre: memoize((flags) => translator('pcre', flags)),
  python: memoize((flags) => translator('python', flags)),
};

function translator(dialect: Dialect, flags: string): (pattern: string) => Translation {
  return memoize((pattern): Translation => {
    try {
      return dialect === 'basic' || dialect === 'extended'
        ? fromPosix(pattern, dialect === 'extended', flags)
        : fromPerlLike(pattern, dialect === 'python', flags);
    } catch (error) {
      if (error instanceof Invalid) return { kind: 'invalid', reason: error.message, cure: error.cure };
      if (error instanceof Untranslatable) return { kind: 'untranslatable', reason: error.message };
      if (!(error instanceof SyntaxError)) throw error;
      const unbalanced = /Unterminated group|Unmatched|out of order/.test(error.message);
      return { kind: unbalanced ? 'invalid' : 'untranslatable', reason: error.message.replace(/^.*: /s, '') };
    }
  });
}
