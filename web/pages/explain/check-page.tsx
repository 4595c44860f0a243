import './explain.css';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { LiveFleet } from '../../../core/model/api';
import { AGENT_NAMES, AGENTS, type Agent } from '../../../core/model/machine';
import type { Explanation } from '../../../core/model/report';
import { useRubric } from '../../api/queries';
import { Card } from '../../ui/card';
import { capitalised } from '../../ui/format';
import { links } from '../../ui/links';
import { GateTag, Tag } from '../../ui/marks';
import { Message } from '../../ui/message';
import { NotFound } from '../../ui/not-found';
import { Crumbs, PageHeading } from '../../ui/page-heading';
import { Remedy } from '../../ui/remedy';
import { Loaded } from '../../ui/states';
import { useTitle } from '../../ui/use-title';
import { WhoFallsShort } from './who-falls-short';

function Passage({ title, texts }: { title: string; texts: readonly string[] }): ReactElement {
  return (
    <Card title={title}>
      <div className="card-body stack tight">
        {texts.map((text) => (
          <p key={text} className="prose">
            <Message text={text} />
          </p>
        ))}
      </div>
    </Card>
  );
}

function Explained({ fleet, check, agent }: { fleet: LiveFleet; check: Explanation; agent: Agent }): ReactElement {
  const limits =
    check.detectability === 'partial'
      ? ['The answer may rest on a hook script. One that we cannot evaluate is shown as undecided and earns nothing.']
      : [];
  return (
    <>
      <Crumbs href={links.rubric({ agent })} parent="Rubric" here={check.id} />
      <PageHeading
        title={<Message text={check.title} />}
        lead={
          <span className="cluster">
            <Link href={links.dimension(check.dimension.id)}>{check.dimension.name}</Link>
            <span>
              · {AGENT_NAMES[agent]} · weight {check.weight}
            </span>
            <Tag tone={check.severity === 'critical' ? 'bad' : 'warn'}>{capitalised(check.severity)} severity</Tag>
            {check.is_gate && <GateTag cap={check.gate_cap} />}
          </span>
        }
      />
      <div className="with-aside">
        <div className="stack">
          <Passage title="What goes wrong without it" texts={[check.failure_mode]} />
          <Card title="How to fix it">
            <div className="card-body stack tight">
              <Remedy remediation={check.remediation} snippet={check.snippet} />
            </div>
          </Card>
          <Passage title="How it is judged" texts={[check.judged_by, ...limits]} />
          {check.redteam_proof && (
            <Passage
              title="Red-team proof"
              texts={[
                `\`${check.redteam_proof}\` holds a harness that this attack gets through and one that stops it.`,
              ]}
            />
          )}
        </div>
        <WhoFallsShort
          harnesses={fleet.harnesses.filter(({ harness_type }) => harness_type === agent)}
          checkId={check.id}
          agent={agent}
        />
      </div>
    </>
  );
}

export function CheckPage({ fleet, id }: { fleet: LiveFleet; id: string }): ReactElement {
  useTitle(id);
  return (
    <Loaded query={useRubric()} height={560}>
      {({ checks }) => {
        const [found] = AGENTS.flatMap((agent) =>
          checks[agent].filter((check) => check.id === id).map((check) => ({ check, agent })),
        );
        return found ? <Explained fleet={fleet} {...found} /> : <NotFound what="check" />;
      }}
    </Loaded>
  );
}
