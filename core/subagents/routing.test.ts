import fc from 'fast-check';
import { expect, it } from 'vitest';
import { similarPairs } from './overlap';
import { route } from './routing';
import { stemsOf } from './words';

it('stems words, and drops short and common ones', () => {
  const stems = stemsOf('Please fix the QUERIES: running, planned boxes, files, tests, class, db, thing');
  expect([...stems.keys()]).toEqual(['fix', 'query', 'run', 'plann', 'box', 'file', 'test', 'class', 'thing']);
});

it('weighs a rare word above a shared one, and says which decided', () => {
  const agents = [
    { name: 'writer', description: 'Writes slow prose' },
    { name: 'tuner', description: 'Tunes slow queries' },
  ];
  const rare = Math.log(3 / 2) + 1;
  expect(route(agents, 'slow query today')).toMatchObject({
    winner: 'tuner',
    runner_up: 'writer',
    margin: expect.closeTo(rare / (rare + 2)),
    deciding_words: ['query'],
    unmatched_words: ['today'],
  });
  expect(route(agents, 'slow')).toMatchObject({ winner: null, margin: 0 });
});

it('finds the pairs that comparing every two would', () => {
  const description = fc.subarray(['red', 'green', 'blue', 'cyan', 'pink', 'grey']);
  fc.assert(
    fc.property(fc.array(description), (lists) => {
      const agents = lists.map((list, index) => ({ name: String(index), description: list.join(' ') }));
      const expected = lists.flatMap((other, j) =>
        lists.slice(0, j).flatMap((one, i) => {
          const jaccard = one.filter((word) => other.includes(word)).length / new Set([...one, ...other]).size;
          return jaccard >= 0.2 ? `${i} ${j} ${jaccard}` : [];
        }),
      );
      const found = similarPairs(agents, 0.2).map(({ one, other, jaccard }) => `${one.name} ${other.name} ${jaccard}`);
      expect(found.sort()).toEqual(expected.sort());
    }),
    { seed: 1 },
  );
});
