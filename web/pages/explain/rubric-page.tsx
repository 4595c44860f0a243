import './explain.css';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { LiveFleet, Rubric } from '../../../core/model/api';
import { AGENT_NAMES, AGENTS } from '../../../core/model/machine';
import { DIMENSIONS } from '../../../core/model/rubric';
import { useRubric } from '../../api/queries';
import { Card } from '../../ui/card';
import { CheckStanding } from '../../ui/check-standing';
import { matchesWords, NoMatch, Search } from '../../ui/filters';
import { links } from '../../ui/links';
import { PageHeading } from '../../ui/page-heading';
import { Loaded } from '../../ui/states';
import { useParameters } from '../../ui/use-parameters';
import { useTitle } from '../../ui/use-title';
import { Method } from './method';

function Checks({ fleet, rubric }: { fleet: LiveFleet; rubric: Rubric }): ReactElement {
  const { q, agent: chosen } = useParameters();
  const agent = AGENTS.find((one) => one === chosen) ?? AGENTS[0];
  const harnesses = fleet.harnesses.filter(({ harness_type }) => harness_type === agent);
  const matching = rubric.checks[agent].filter(({ id, title, failure_mode, judged_by }) =>
    matchesWords(`${id} ${title} ${failure_mode} ${judged_by}`, q),
  );
  const groups = DIMENSIONS.map((dimension) => ({
    ...dimension,
    checks: matching.filter((check) => check.dimension.id === dimension.id),
  }));
  return (
    <div className="stack">
      <div className="rubric-bar">
        <nav className="tabs" aria-label="Agent">
          {AGENTS.map((one) => (
            <Link key={one} href={links.rubric({ agent: one, q })} aria-current={one === agent ? 'page' : undefined}>
              {AGENT_NAMES[one]} <span className="muted small number">{rubric.checks[one].length} checks</span>
            </Link>
          ))}
        </nav>
        <Search label="Find a check" />
      </div>
      {matching.length === 0 && <NoMatch what="check" />}
      {groups
        .filter(({ checks }) => checks.length > 0)
        .map(({ id, name, weight, checks }) => (
          <Card key={id} title={`${id} · ${name}`} aside={`Weight ${weight}`}>
            <ul>
              {checks.map((check) => (
                <CheckStanding key={check.id} check={check} harnesses={harnesses} />
              ))}
            </ul>
          </Card>
        ))}
    </div>
  );
}

export function RubricPage({ fleet }: { fleet: LiveFleet }): ReactElement {
  useTitle('Explain');
  return (
    <Loaded query={useRubric()} height={560}>
      {(rubric) => (
        <>
          <PageHeading
            title={`Rubric ${rubric.rubric_version}`}
            lead="A check is judged by what the harness would do. A name earns nothing."
          />
          <div className="with-aside">
            <Checks fleet={fleet} rubric={rubric} />
            <Method />
          </div>
        </>
      )}
    </Loaded>
  );
}
