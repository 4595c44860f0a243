import {
  type CodeExplanation,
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
import { type Colour, type Paint, paragraphs, plain, wrapped } from './terminal';

const COLOURS: Readonly<Record<McpVerdict | McpSeverity, Colour>> = {
  pass: 'green',
  'no fault found': 'cyan',
  warn: 'yellow',
  fail: 'red',
  unknown: 'dim',
  critical: 'red',
  warning: 'yellow',
  info: 'cyan',
};
const NAME_WIDTH = 22;

export function consoleVerification(report: McpReport, paint: Paint): string {
  const { target, overall_score, score_truth_status, dimensions, findings, usage_metrics, policy } = report;
  const status = verdictOfReport(report);
  const { name, server_name, server_version, protocol_version } = target.meta;
  const introduction =
    server_name !== null && `calls itself ${server_name} ${server_version}, protocol ${protocol_version}`;
  const score = overall_score === null ? 'no score' : `${overall_score} of 100`;
  const verdict =
    policy && (policy.passed ? paint.green('Every threshold is met.') : paint.red('Thresholds are not met:'));
  return paragraphs([
    [
      paint.bold(plain(name)) + (name === target.ref ? '' : `  ${plain(target.ref)}`),
      ...(introduction ? [paint.dim(plain(introduction))] : []),
    ],
    [
      `${paint.bold(paint[COLOURS[status]](status.toUpperCase()))}  ${paint.bold(score)} (${score_truth_status})`,
      ...wrapped(scoreRemark(report), 0, paint.width).map(paint.dim),
    ],
    dimensions.map((one) => {
      const standing = paint[COLOURS[one.status]](one.status.padEnd(7));
      const remark = paint.dim(plain(`weight ${one.weight}; ${dimensionRemark(one)}`));
      return `  ${one.name.padEnd(12)} ${String(one.score ?? '-').padStart(3)}  ${standing}  ${remark}`;
    }),
    ...findings.map((found) => findingLines(found, paint)),
    usage_metrics.usage_status === 'ok'
      ? [
          `${paint.bold('Token cost')}  ${paint.dim(plain(`${usageLabel(usage_metrics)}; never scored`))}`,
          ...usageFigures(usage_metrics).map(([label, value]) => `  ${label.padEnd(NAME_WIDTH)}${value}`),
        ]
      : [],
    verdict
      ? [verdict, ...policy.failures.flatMap(({ rule, message }) => wrapped(`${rule}: ${message}`, 2, paint.width))]
      : [],
  ]);
}

function findingLines({ severity, code, title, summary, evidence, suggested_fix }: McpFinding, paint: Paint): string[] {
  return [
    `${paint[COLOURS[severity]](severity)}  ${paint.bold(code)}  ${title}`,
    ...wrapped(summary, 2, paint.width),
    // The bar keeps a server's words from passing for ours.
    ...wrapped(evidence.text ?? '', 4, paint.width).map((line) => `  ${paint.dim('|')} ${line.trimStart()}`),
    ...wrapped(`Fix: ${suggested_fix}`, 2, paint.width).map(paint.dim),
  ];
}

export function consoleCode(
  { code, title, dimension, severity, cost, ...told }: CodeExplanation,
  paint: Paint,
): string {
  const section = (heading: string, text: string): string[] => [
    '',
    paint.bold(heading),
    ...wrapped(text, 2, paint.width),
  ];
  const price =
    cost === null ? 'one scenario of those that are run' : cost > 0 ? `costs ${cost} points` : 'costs no points';
  return [
    paint.bold(`${code}  ${title}`),
    paint.dim(`mcp scan, ${dimension}; ${severity}, ${price}`),
    ...section('How it is judged', told.judged_by),
    ...section('The fix', told.suggested_fix),
  ].join('\n');
}
