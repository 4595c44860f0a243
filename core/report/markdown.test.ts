import fc from 'fast-check';
import { expect, test } from 'vitest';
import { markdownProse } from './markdown';

const PIECES = ['`', '``', '\\', '<b>', '[a](b)', '![', ']', '(', '|', '*', '\n# ', '&', 'http://x', ' ', 'a'];

test('code stays code, and a list marker stays text', () => {
  expect(markdownProse('- Deny `Read(**/.env)` in a_b')).toBe('\\- Deny `Read(**/.env)` in a\\_b');
  expect(markdownProse('1. `a | b`')).toBe('1\\. <code>a \\| b</code>');
});

test('outside its code spans, no text leaves a character that Markdown acts on', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 12 }), (text) => {
      const bare = markdownProse(text).replace(/\\.|`[^`|\n]+`(?!`)|<\/?code>/g, '');
      expect(bare).not.toMatch(/[`<>[\]|*#\n\\]|:\/\//);
    }),
    { seed: 1, numRuns: 2000 },
  );
});
