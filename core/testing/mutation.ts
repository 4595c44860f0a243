import fc from 'fast-check';

/** `FUZZ_RUNS=10 FUZZ_SEED=7 npx vitest run fuzz` searches ten times as long, from another start. */
export function fuzzing(runs: number): fc.Parameters<unknown> {
  const { FUZZ_RUNS = '1', FUZZ_SEED = '20261225' } = process.env;
  return { seed: Number(FUZZ_SEED), numRuns: runs * Number(FUZZ_RUNS) };
}

const TOKEN = /\w+|\s+|./gsu;
const AWKWARD = [
  ...['', '\0', '\r', '\uFEFF', '\uf600', '\uf7ff', '\ud800', '😀', 'é', '\\', '"', "'", '`', '$', '${', '$(', '\n'],
  ...['(', ')', '[', ']', '{', '}', '*', '**', '?', '|', '&', '<<', '-', '--', '.', ',', ':', '=', '#', '%', '/', '!'],
  ...['0', '-1', '1e999', '99999999999', '__proto__', 'constructor', 'toString', 'null', 'None', '[]', '{}'],
];

/** The text with a few tokens dropped, repeated, or replaced by awkward ones or by others of the same text. */
export function mutantsOf(text: string): fc.Arbitrary<string> {
  const tokens = text.match(TOKEN) ?? [''];
  const place = fc.noBias(fc.nat(tokens.length - 1));
  const insertion = fc.oneof(
    fc.constantFrom(...AWKWARD),
    place.map((index) => tokens[index] ?? ''),
    fc.tuple(place, fc.nat(8)).map(([index, length]) => tokens.slice(index, index + length).join('')),
  );
  return fc.array(fc.tuple(place, fc.nat(2), insertion), { minLength: 1, maxLength: 3 }).map((edits) => {
    const mutant = [...tokens];
    for (const [index, dropped, inserted] of edits) mutant.splice(index, dropped, inserted);
    return mutant.join('');
  });
}

export function mutantsOfAny(texts: readonly string[]): fc.Arbitrary<string> {
  return fc.noBias(fc.constantFrom(...texts)).chain(mutantsOf);
}
