import type { ReactElement } from 'react';
import type { Rubric } from '../../../core/model/api';
import type { FleetHarness } from '../../../core/model/fleet';
import { AGENT_NAMES, AGENTS } from '../../../core/model/machine';
import { Card } from '../../ui/card';
import { CheckStanding } from '../../ui/check-standing';
import { harnessCount } from '../../ui/format';

export interface DimensionProps {
  harnesses: readonly FleetHarness[];
  checks: Rubric['checks'];
  dimensionId: string;
}

export function DimensionChecks({ harnesses, checks, dimensionId }: DimensionProps): ReactElement {
  const groups = AGENTS.map((agent) => ({
    agent,
    members: harnesses.filter(({ harness_type }) => harness_type === agent),
  }));
  return (
    <div className="dimension-checks">
      {groups
        .filter(({ members }) => members.length > 0)
        .map(({ agent, members }) => (
          <Card key={agent} title={`${AGENT_NAMES[agent]} checks`} aside={harnessCount(members.length)}>
            <ul>
              {checks[agent]
                .filter(({ dimension }) => dimension.id === dimensionId)
                .map((check) => (
                  <CheckStanding key={check.id} check={check} harnesses={members} />
                ))}
            </ul>
          </Card>
        ))}
    </div>
  );
}
