/**
 * The two-sided p-value of the exact Wilcoxon rank-sum test, ties allowed: how often a random split of all the values
 * would set the two samples at least this far apart. `Infinity` is a value like any other.
 */
export function rankSumTest(one: readonly number[], other: readonly number[]): { p: number; isOneLower: boolean } {
  const all = [...one, ...other];
  // Twice the mid-rank, which is a whole number.
  const ranks = all.map((value) => all.filter((x) => x < value).length + all.filter((x) => x <= value).length + 1);
  const total = all.length * (all.length + 1);
  /** By how many values are chosen and the sum of their ranks, the number of ways to choose them. */
  const ways = Array.from({ length: one.length + 1 }, () => new Float64Array(total + 1));
  ways[0]?.set([1]);
  for (const rank of ranks) {
    for (let chosen = one.length; chosen > 0; chosen--) {
      const [row, fewer] = [ways[chosen], ways[chosen - 1]];
      for (let sum = rank; row && fewer && sum <= total; sum++) row[sum] = (row[sum] ?? 0) + (fewer[sum - rank] ?? 0);
    }
  }
  const expected = one.length * (all.length + 1);
  const gap = ranks.slice(0, one.length).reduce((sum, rank) => sum + rank, 0) - expected;
  const splits = Array.from(ways[one.length] ?? []);
  const asFar = splits.filter((_, sum) => Math.abs(sum - expected) >= Math.abs(gap));
  const count = (numbers: readonly number[]): number => numbers.reduce((sum, number) => sum + number, 0);
  return { p: count(asFar) / count(splits), isOneLower: gap < 0 };
}
