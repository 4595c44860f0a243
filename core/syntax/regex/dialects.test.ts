import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { type Dialect, translate } from './dialects';

const LINES = [
  '',
  'a',
  'ab',
  'aab',
  'b a',
  'a|b',
  'a+',
  'a?b',
  '(a)',
  'a{2}',
  '*a',
  'a.b',
  'A-B',
  'd1',
  's\\',
  '^a$',
  '[a]',
  '!a',
];
const COMMON = [
  'a',
  'a',
  'b',
  'A',
  ' ',
  '.',
  '*',
  '+',
  '?',
  '|',
  '^',
  '$',
  '-',
  '(',
  ')',
  '(a|b)',
  '{2}',
  '{1,}',
  '{',
  '}',
];
const ESCAPES = ['\\.', '\\|', '\\(', '\\)', '\\+', '\\?', '\\s', '\\S', '\\w', '\\b', '\\d', '\\\\', '\\$', '\\*'];
const BRACKETS = ['[ab]', '[^a]', '[a-c]', '[]a]', '[\\s]', '[.-]', '[[:space:]]', '[^[:alpha:]]', '[', ']'];
const POSIX = ['\\<', '\\>', '\\{2\\}', '\\(a\\)', '\\1', '(?!a)'];
const PERL = ['(?!a)', '(?=b)', '(?<!a)', '(?:a|b)', '*?', '\\A', '\\z', '[\\w-]', '(?i)'];

const DIALECTS: readonly { dialect: Dialect; flag: string; extras: readonly string[] }[] = [
  { dialect: 'basic', flag: '-G', extras: POSIX },
  { dialect: 'extended', flag: '-E', extras: POSIX },
  { dialect: 'pcre', flag: '-P', extras: PERL },
];

function realMatches(flag: string, pattern: string): string[] | 'invalid' {
  const { status, stdout } = spawnSync('grep', [flag, '-e', pattern], {
    input: `${LINES.join('\n')}\n`,
    encoding: 'utf8',
  });
  return status === 2 ? 'invalid' : stdout.split('\n').slice(0, -1);
}

describe.each(DIALECTS)('$dialect regexes', ({ dialect, flag, extras }) => {
  test('match the lines that real grep does, or are untranslatable', () => {
    const token = fc.constantFrom(...COMMON, ...ESCAPES, ...BRACKETS, ...extras);
    const patterns = fc.sample(fc.array(token, { minLength: 1, maxLength: 5 }), { seed: 7, numRuns: 250 });
    const translated = patterns
      .map((tokens) => ({ pattern: tokens.join(''), translation: translate(dialect, tokens.join('')) }))
      .filter(({ translation }) => translation.kind !== 'untranslatable');
    for (const { pattern, translation } of translated) {
      const ours = translation.kind === 'regex' ? LINES.filter((line) => translation.regex.test(line)) : 'invalid';
      expect.soft(ours, pattern).toEqual(realMatches(flag, pattern));
    }
    expect(translated.length / patterns.length).toBeGreaterThan(0.8);
  });
});

describe('traps', () => {
  const trapsOf = (dialect: Dialect, pattern: string): readonly string[] | undefined => {
    const translation = translate(dialect, pattern);
    return translation.kind === 'regex' ? translation.traps : undefined;
  };

  test.each<[Dialect, string, RegExp]>([
    ['extended', '--force(?!-with-lease)', /lookahead/],
    ['extended', 'rm[\\s]+-rf', /backslash/],
    ['extended', 'port \\d+', /letter d/],
    ['basic', 'push (main|master)', /-E/],
    ['basic', 'rm\\s+-rf', /-E/],
  ])('%s %s is noticed', (dialect, pattern, advice) => {
    expect(trapsOf(dialect, pattern)).toEqual([expect.stringMatching(advice)]);
  });

  test.each<[Dialect, string]>([
    ['basic', 'curl|sh'],
    ['basic', 'wget.*|bash'],
    ['basic', 'a\\|b|c'],
    ['extended', '[/\\\\s]'],
    ['extended', '*.env'],
  ])('%s %s is left alone', (dialect, pattern) => {
    expect(trapsOf(dialect, pattern)).toEqual([]);
  });
});
