import { expect, it } from 'vitest';
import { points } from '../model/display';
import { decimal } from './terminal';

it('gives a score the digits that pages show, and never those of a bar that it misses', () => {
  expect([decimal(0.1875), points(0.1875)]).toEqual(['0.19', 19]);
  expect([0, 0.8999, 0.9, 1].map(decimal)).toEqual(['0.00', '0.89', '0.90', '1.00']);
});
