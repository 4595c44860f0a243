import '../../ui/code.css';
import type { ReactElement, ReactNode } from 'react';
import {
  dimensionRemark,
  type McpFinding,
  type McpReport,
  scoreRemark,
  type UsageMetrics,
  usageFigures,
  usageLabel,
  verdictOfReport,
} from '../../../core/model/mcp-report';
import { Card } from '../../ui/card';
import { Disclosure } from '../../ui/disclosure';
import { capitalised, count } from '../../ui/format';
import { Glyph, Mark, Tag } from '../../ui/marks';
import { Message } from '../../ui/message';
import { Ring, ScoreBar } from '../../ui/scores';
import { Time } from '../../ui/time';
import { SEVERITY_LOOKS, VERDICT_LOOKS } from './marks';

const MOST_TOOLS = 8;

function Finding({ finding }: { finding: McpFinding }): ReactElement {
  const { severity, code, title, summary, evidence, suggested_fix } = finding;
  const heading = (
    <>
      <Glyph look={SEVERITY_LOOKS[severity]} />
      <span className="disclosure-title grow">
        <Message text={evidence.tool === null ? title : summary} />
      </span>
      <code className="muted small wide-only">{code}</code>
    </>
  );
  return (
    <Disclosure summary={heading} startsOpen={severity === 'critical'}>
      <p className="prose">
        <Message text={evidence.tool === null ? summary : `${title}.`} />
      </p>
      {evidence.text !== null && (
        <figure className="code-frame">
          <figcaption>In the server's words</figcaption>
          <pre className="snippet">{evidence.text}</pre>
        </figure>
      )}
      <p className="prose">
        <strong>Fix:</strong> <Message text={suggested_fix} />
      </p>
    </Disclosure>
  );
}

export function Verification({ report }: { report: McpReport }): ReactElement {
  const look = VERDICT_LOOKS[verdictOfReport(report)];
  const { overall_score, score_truth_status, generated_at, dimensions, findings } = report;
  const distinct = new Map(findings.map((finding) => [finding.code + finding.summary, finding]));
  return (
    <>
      <Card title="Last verification" aside={<Time at={generated_at} />}>
        <div className="card-body server-score">
          <Ring score={(overall_score ?? 0) / 100} tone={look.tone} size={64}>
            {overall_score ?? '–'}
          </Ring>
          <div className="stack tight grow">
            <span className="cluster">
              <Mark look={look} />
              <Tag tone={score_truth_status === 'publishable' ? 'good' : 'unsure'}>
                {capitalised(score_truth_status)}
              </Tag>
            </span>
            <span className="muted">
              <Message text={scoreRemark(report)} />
            </span>
          </div>
        </div>
        <ul>
          {dimensions.map((dimension) => (
            <li key={dimension.name} className="list-row server-dimension">
              <Glyph look={VERDICT_LOOKS[dimension.status]} />
              <strong>{capitalised(dimension.name)}</strong>
              {dimension.score === null ? <span /> : <ScoreBar score={dimension.score / 100} />}
              <span className="muted">
                Weight {dimension.weight}; {dimensionRemark(dimension)}
              </span>
            </li>
          ))}
        </ul>
      </Card>
      {findings.length > 0 && (
        <Card title="Findings" className="server-findings">
          <ul>
            {[...distinct].map(([key, finding]) => (
              <Finding key={key} finding={finding} />
            ))}
          </ul>
        </Card>
      )}
    </>
  );
}

export function TokenCost({ usage }: { usage: UsageMetrics }): ReactNode {
  if (usage.usage_status !== 'ok') return null;
  const costliest = [...new Map(usage.tools.slice(0, MOST_TOOLS).map(({ name, tokens }) => [name, tokens]))];
  return (
    <Card title="Token cost" aside={`${capitalised(usageLabel(usage))}; never scored`}>
      <dl className="card-body server-figures">
        {usageFigures(usage).map(([label, value]) => (
          <div key={label}>
            <dt className="muted small">{label}</dt>
            <dd className="number">{value}</dd>
          </div>
        ))}
      </dl>
      <ul aria-label="The costliest tools">
        {costliest.map(([name, tokens]) => (
          <li key={name} className="list-row">
            <code className="grow clipped">{name}</code>
            <span className="number muted">{count(tokens)} tokens</span>
          </li>
        ))}
      </ul>
    </Card>
  );
}
