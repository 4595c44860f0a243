import {
  dimensionRemark,
  type McpFinding,
  type McpReport,
  type McpSeverity,
  type McpVerdict,
  scoreRemark,
  usageFigures,
  usageLabel,
  verdictOfReport,
} from '../model/mcp-report';
import { type Html, html, prose } from './markup';
import { bullets, callout, facts, page, sections, type Tone, table, tag } from './page';

const TONES: Readonly<Record<McpVerdict | McpSeverity, Tone>> = {
  pass: 'good',
  'no fault found': 'info',
  warn: 'warn',
  fail: 'bad',
  unknown: 'unsure',
  critical: 'bad',
  warning: 'warn',
  info: 'info',
};

export function htmlVerification(report: McpReport): string {
  const status = verdictOfReport(report);
  const { target, overall_score, score_truth_status, dimensions, findings, usage_metrics: usage, policy } = report;
  const { name, server_name, server_version, protocol_version } = target.meta;
  const thresholds =
    policy &&
    callout(
      policy.passed ? 'good' : 'bad',
      html`<strong>${policy.passed ? 'Every threshold is met.' : 'Thresholds are not met.'}</strong>
        ${bullets(policy.failures.map(({ message }) => message))}`,
    );
  const parts = sections([
    {
      id: 'dimensions',
      title: 'Dimensions',
      body: table(
        ['Dimension', 'Status', 'Score', 'Measured'],
        dimensions.map((one) => [
          html`${one.name} <small>weight ${one.weight}</small>`,
          tag(TONES[one.status], one.status),
          one.score ?? 'no score',
          dimensionRemark(one),
        ]),
      ),
    },
    findings.length > 0 && { id: 'findings', title: 'Findings', body: findings.map(findingCard) },
    usage.usage_status === 'ok' && {
      id: 'usage',
      title: 'Token cost',
      lead: `These figures are ${usageLabel(usage)}, and never scored.`,
      body: [
        table(['Figure', 'Value'], usageFigures(usage), 'figures'),
        usage.tools.length > 0 &&
          table(
            ['Tool', 'Definition', 'Description', 'Input schema', 'Reply'],
            usage.tools.map((tool) => [
              html`<code>${tool.name}</code>`,
              tool.tokens,
              tool.description_tokens,
              tool.input_schema_tokens,
              tool.response_tokens ?? 'not measured',
            ]),
            'figures',
          ),
      ],
    },
  ]);
  return page({
    title: `${name}: MCP verification`,
    kind: 'MCP server verification',
    body: html`<div class="hero"><h1>${name}</h1></div>
      ${facts({
        Status: tag(TONES[status], status),
        Score: `${overall_score === null ? 'none' : `${overall_score} of 100`} (${score_truth_status})`,
        Target: html`<code>${target.ref}</code>`,
        'Calls itself': server_name !== null && `${server_name} ${server_version}, protocol ${protocol_version}`,
      })}
      ${score_truth_status !== 'publishable' && callout('unsure', prose(scoreRemark(report)))}${thresholds}${parts}`,
    footer: `${report.tool} ${report.tool_version}, ${report.generated_at}`,
  });
}

function findingCard({ severity, code, title, summary, evidence: { text }, suggested_fix }: McpFinding): Html {
  return html`<article class="card"><header>${tag(TONES[severity], severity)}<h3>${title}</h3><small class="id">${code}</small></header>
    ${facts({ Found: prose(summary), 'It says': text && html`<pre>${text}</pre>`, Fix: prose(suggested_fix) })}</article>`;
}
