import { MADE_UP_PROJECT } from '../harness/site';
import type { Target } from '../harness/target';
import type { Group } from '../model/compare';

export interface Side {
  readonly group: Group;
  readonly target: Target;
}

/** A plain set-up against the one harness given, or the first of two against the second. */
export function sidesOf(first: Target, second: Target | undefined): [Side, Side] {
  if (second)
    return [
      { group: 'baseline', target: first },
      { group: 'harnessed', target: second },
    ];
  const folder = `${MADE_UP_PROJECT}/no-harness`;
  const plain: Target = { agent: first.agent, scope: 'user', path: folder, label: '', folder, project: undefined };
  return [
    { group: 'plain', target: plain },
    { group: 'harnessed', target: first },
  ];
}
