import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseDocument } from 'yaml';
import { readFrontMatter } from './front-matter';

const read = (yaml: string) => readFrontMatter('a.md', `---\n${yaml}\n---\nbody`);

it('reads one-line values as the YAML parser does', () => {
  const piece = fc.constantFrom(...'a|a|b c| |:|#|"|\'|\\|é|\u00a0|\t|true|Null|1|,|[|}|-|\u0085'.split('|'));
  const value = fc.array(piece, { maxLength: 4 }).map((pieces) => pieces.join(''));
  fc.assert(
    fc.property(fc.constantFrom('', 'a', '"'), value, (lead, rest) => {
      const yaml = `key: ${lead}${rest}${lead === '"' ? lead : ''}`;
      const document = parseDocument(`${yaml}\n`, { logLevel: 'silent' });
      if (document.errors.length > 0) expect(read(yaml)?.flaws).not.toEqual([]);
      else expect(read(yaml)).toMatchObject({ flaws: [], header: { value: document.toJS() } });
    }),
    { seed: 1, numRuns: 1000 },
  );
});

// Claude Code 2.1.358 loaded a subagent with each of the first four, and none with the others.
it.each([
  ['description: Use when: slow\ntools: [Read]', 'unquoted', { description: 'Use when: slow', tools: ['Read'] }],
  ['tools: *', 'unquoted', { tools: '*' }],
  ['tools:\n\t- Read', 'tab', { tools: ['Read'] }],
  ['description: one\ndescription: two', 'repeated', { description: 'two' }],
  ['description: "open\ntools: Read', 'broken', { tools: 'Read' }],
  ['description: first: a\n  second: b', 'broken', { description: 'first: a' }],
  ['description: Examples:\n<example>\nContext: x\n</example>', 'broken', { description: 'Examples:' }],
])('reads %j', (yaml, kind, value) => expect(read(yaml)).toMatchObject({ flaws: [{ kind }], header: { value } }));

it('knows the line of each key and of the body', () => {
  const matter = read('name: a\n\ntools: Read');
  expect([matter?.header.get('tools').line, matter?.bodyLine, matter?.body]).toEqual([4, 6, 'body']);
});
