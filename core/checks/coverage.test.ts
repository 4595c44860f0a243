import { expect, it } from 'vitest';
import { explainAll } from '../explain';
import { AGENTS } from '../model/machine';

const TESTS = import.meta.glob<string>('./**/*.test.ts', { query: '?raw', import: 'default', eager: true });

it('every check has its cases in a table of `testCases`', () => {
  const tables = Object.values(TESTS).flatMap((text) => text.match(/^testCases\(\{$.*?^\}\);$/ms) ?? []);
  const tested = tables.flatMap((table) => table.match(/(?<=^ {2}')[\w-]+(?=':)/gm) ?? []);
  expect(tested.sort()).toEqual(
    AGENTS.flatMap(explainAll)
      .map(({ id }) => id)
      .sort(),
  );
});
