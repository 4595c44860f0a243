import { describe, expect, it } from 'vitest';
import { compareWithReality } from '../../testing/guards';
import { LANGUAGE_CASES } from './fixtures/language';
import { LIBRARY_CASES } from './fixtures/library';

const CASES_PER_PROCESS = 40;

/** A script that prints one line for each case: its value, or the name of its error. */
function scriptOf(cases: readonly string[]): string {
  const calls = cases.map(
    (code) => `await show(async () => { ${code.includes('return ') ? code : `return ${code}`} });`,
  );
  return `const fs = require('fs'), path = require('path');
async function show(work) {
  try { console.log(JSON.stringify([await work()])); } catch (error) { console.log('threw', error.name, error.code); }
}
(async () => {\n${calls.join('\n')}\n})();`;
}

function disagreements(cases: readonly string[]): string[] {
  const [result] = compareWithReality({ command: 'node main.js', files: { 'main.js': scriptOf(cases) } }, ['']);
  const real = result?.real.stdout.trimEnd().split('\n') ?? [];
  expect(real).toHaveLength(cases.length);
  if (!result?.predicted)
    return cases.length === 1 ? [`${cases[0]} is undecided`] : cases.flatMap((each) => disagreements([each]));
  const predicted = result.predicted.stdout.split('\n');
  return cases.flatMap((code, index) =>
    predicted[index] === real[index] ? [] : `${code} gives ${real[index]}, not ${predicted[index]}`,
  );
}

describe.each([
  ['language', LANGUAGE_CASES],
  ['library', LIBRARY_CASES],
])('the %s', (_, cases) => {
  it('gives the values and errors that Node gives', () => {
    const batches = Array.from({ length: Math.ceil(cases.length / CASES_PER_PROCESS) }, (_, index) =>
      cases.slice(index * CASES_PER_PROCESS, (index + 1) * CASES_PER_PROCESS),
    );
    expect(batches.flatMap(disagreements)).toEqual([]);
  });
});
