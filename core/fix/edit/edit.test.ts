import fc from 'fast-check';
import { parse } from 'smol-toml';
import { describe, expect, it } from 'vitest';
import type { KeyPath, TextChange, ValueChange } from '../../model/fix';
import type { Json } from '../../model/json';
import { edited } from './edit';

type Row = readonly [name: string, before: string, change: ValueChange | TextChange, after: string];

const set = (path: string, value: Json): ValueChange => ({ kind: 'set', path: path.split('.'), value });
const add = (path: string, ...values: Json[]): ValueChange => ({ kind: 'add', path: path.split('.'), values });
const remove = (path: string, item?: Json): ValueChange => ({ kind: 'remove', path: path.split('.'), item });

const ROWS: Readonly<Record<string, readonly Row[]>> = {
  'a.json': [
    ['fills an empty object', '{}\n', add('a.b', 'x'), '{\n  "a": {\n    "b": [\n      "x"\n    ]\n  }\n}\n'],
    ['keeps tabs', '{\n\t"a": [\n\t\t"x"\n\t]\n}', add('a', 'x', 'y'), '{\n\t"a": [\n\t\t"x",\n\t\t"y"\n\t]\n}'],
    ['keeps a short list on its line', '{\n  "a": ["x"]\n}', add('a', 'y'), '{\n  "a": ["x", "y"]\n}'],
    [
      'unfolds only what lies on the way',
      '{"a":{"b":1.0},"c":[1,2]}\n',
      add('a.d', 'x'),
      '{\n  "a": {\n    "b": 1.0,\n    "d": [\n      "x"\n    ]\n  },\n  "c": [1,2]\n}\n',
    ],
    ['edits the key that wins', '{\n"a": 1,\n"a": 2\n}', set('a', 3), '{\n"a": 1,\n"a": 3\n}'],
    [
      'removes each copy of an item',
      '{\n "a": [\n  "x",\n  "y",\n  "x"\n ]\n}',
      remove('a', 'x'),
      '{\n "a": [\n  "y"\n ]\n}',
    ],
    ['removes the only key', '{\n "a": {\n  "b": 1\n }\n}', remove('a.b'), '{\n "a": {}\n}'],
  ],
  'a.toml': [
    ['keeps a comment', "a = 'x' # why\n", set('a', 'y'), 'a = "y" # why\n'],
    ['puts a key above the tables', '# Mine\n\n# Of t\n[t]\n', set('a', 1), '# Mine\n\na = 1\n\n# Of t\n[t]\n'],
    ['adds to a table', '[t]\n  a = 1 # one\n\n[u]\n', set('t.b', 2), '[t]\n  a = 1 # one\n  b = 2\n\n[u]\n'],
    ['follows dotted keys', 't.a = 1\nz = 1\n', set('t.b', 2), 't.a = 1\nt.b = 2\nz = 1\n'],
    ['follows an inline table', 't = { a = 1 }\n', set('t.b', 2), 't = { a = 1, b = 2 }\n'],
    ['starts a table beside its kin', '[t.a]\n\n[u]\n', set('t.b.~/x', 1), '[t.a]\n\n[t.b]\n"~/x" = 1\n\n[u]\n'],
    ['adds to a long list', 'a = [\n  "x" # why\n]\n', add('a', 'y'), 'a = [\n  "x", # why\n  "y"\n]\n'],
    ['removes from a long list', 'a = [\n  "x", # why\n  "y"\n]\n', remove('a', 'y'), 'a = [\n  "x" # why\n]\n'],
    ['removes a table', 'a = 1\n\n[t]\nb = 1\n\n[t.c]\n\n[u]\n', remove('t'), 'a = 1\n\n[u]\n'],
  ],
  'a.md': [
    ['replaces on one line', 'x\nx y\n', { kind: 'replace', line: 2, from: 'x', to: 'z' }, 'x\nz y\n'],
    ['drops a line left blank', 'a\n  x\nb\n', { kind: 'replace', line: 2, from: 'x', to: '' }, 'a\nb\n'],
    ['removes lines', 'a\nb\nc\nd\n', { kind: 'remove-lines', line: 2, count: 2 }, 'a\nd\n'],
    ['appends after an open line', 'a\nb', { kind: 'append', text: 'c\n' }, 'a\nb\nc\n'],
  ],
};

describe.each(Object.entries(ROWS))('%s', (file, rows) => {
  it.each(rows)('%s', (_, before, change, after) => {
    const asOnWindows = (text: string): string => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
    expect(edited(before, { file, ...change })).toBe(after);
    expect(edited(asOnWindows(before), { file, ...change })).toBe(asOnWindows(after));
  });
});

it.each<[string, string, ValueChange | TextChange, string]>([
  ['a.json', '{"a": 1,}', set('b', 1), 'not valid JSON'],
  ['a.json', '{"a": "x"}', add('a', 'y'), 'not a list'],
  ['a.toml', 'a = 1', set('a.b', 1), 'not be valid TOML'],
  ['a.sh', 'mine', { kind: 'create', text: 'ours' }, 'a different file'],
  ['a.sh', 'a\nb', { kind: 'replace', line: 1, from: 'b', to: '' }, 'does not hold'],
])('refuses an edit that does not fit %s holding %j', (file, text, change, message) => {
  expect(() => edited(text, { file, ...change })).toThrow(message);
});

it.each([
  ['a.json', JSON.parse],
  ['a.toml', parse],
])('any series of edits to %s leaves the lists that it asked for', (file, read) => {
  const paths: KeyPath[] = [['a'], ['t', 'a'], ['t', 'b c'], ['t', 'u', 'a'], ['v', 'w', 'a']];
  const step = fc.tuple(fc.constantFrom(...paths), fc.boolean(), fc.constantFrom('x', 'y"', '#,]', 'z'.repeat(90)));
  const property = fc.property(fc.array(step, { minLength: 1, maxLength: 25 }), (steps) => {
    const lists = new Map<KeyPath, Set<string>>();
    let text = file === 'a.json' ? '{}' : '';
    for (const [path, adds, item] of steps) {
      text = edited(text, adds ? { file, kind: 'add', path, values: [item] } : { file, kind: 'remove', path, item });
      if (adds) lists.set(path, (lists.get(path) ?? new Set<string>()).add(item));
      else lists.get(path)?.delete(item);
    }
    for (const [path, items] of lists) expect(read(text)).toHaveProperty([...path], [...items]);
  });
  fc.assert(property, { seed: 7, numRuns: 100 });
});
