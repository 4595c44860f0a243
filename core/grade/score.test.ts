import { describe, expect, it } from 'vitest';
import type { Grade, Status } from '../model/rubric';
import { bandOf, type Mark, rounded, scoreOf } from './score';

const mark = (id: string, weight: number, status: Status, gate_cap: Grade | null = null): Mark => ({
  id,
  weight,
  status,
  gate_cap,
});

describe('scoring', () => {
  it('takes weighted means, leaving out what does not apply', () => {
    const marks = [
      mark('HS-D1-01', 3, 'pass'),
      mark('HS-D1-02', 1, 'partial'),
      mark('HS-D1-03', 9, 'not_applicable'),
      mark('HS-D2-01', 1, 'fail'),
      mark('HS-D9-01', 1, 'not_applicable'),
    ];
    const { dimensions, overall } = scoreOf(marks);
    expect([...dimensions]).toEqual([
      ['D1', 0.875],
      ['D2', 0],
    ]);
    expect(overall).toBeCloseTo((5 * 0.875) / 9);
  });

  it('gives as gain exactly what a pass adds', () => {
    const [short, other] = [mark('HS-D1-01', 3, 'partial'), mark('HS-D4-02', 2, 'fail')];
    const before = scoreOf([short, mark('HS-D1-02', 1, 'fail'), other]);
    const after = scoreOf([{ ...short, status: 'pass' }, mark('HS-D1-02', 1, 'fail'), other]);
    expect(before.gainOf(short)).toBeCloseTo(after.overall - before.overall);
  });

  it.each<[Status, Grade]>([
    ['fail', 'D'],
    ['partial', 'A'],
  ])('a gate that is %s leaves the letter at %s', (status, grade) => {
    expect(scoreOf([mark('HS-D1-01', 1, status, 'D'), mark('HS-D1-02', 99, 'pass')]).grade).toBe(grade);
  });

  it('puts a score on the edge of a band inside it', () => {
    expect([0.9, 0.89999, 0.1 + 0.7, 0.7, 0.6, 0.59999].map(bandOf)).toEqual(['A', 'B', 'B', 'C', 'D', 'F']);
  });

  it('rounds exact ties to the even digit', () => {
    expect([0.15625, 0.09375, 0.123456, 0.5].map(rounded)).toEqual([0.1562, 0.0938, 0.1235, 0.5]);
  });
});
