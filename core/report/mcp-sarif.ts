import type { Location } from '../model/location';
import type { CodeExplanation, McpReport } from '../model/mcp-report';
import { fingerprint, LEVELS, sarifLocation, sarifLog, sarifMessage, sarifRule } from './sarif-log';

const SEVERITIES = { critical: 'critical', warning: 'medium', info: 'low' } as const;

/** Code scanning shows only results that have a file, so without `place` they are put on the manifest's usual name. */
export function sarifVerification(
  report: McpReport,
  codes: Readonly<Record<string, CodeExplanation>>,
  place: Location = { file: 'server.json', line: 1 },
): string {
  const { findings, target, status, overall_score, score_truth_status, partial_reasons } = report;
  const rules = [...new Set(findings.map(({ code }) => code))].flatMap((code) => codes[code] ?? []);
  return sarifLog({
    name: `${report.tool}-mcp`,
    version: report.tool_version,
    rules: rules.map(({ id, title, severity, dimension, judged_by, suggested_fix }) =>
      sarifRule({
        id,
        title,
        severity: SEVERITIES[severity],
        help: { text: `${judged_by} ${suggested_fix}` },
        properties: { dimension },
      }),
    ),
    results: findings.map(({ code, severity, summary, evidence: { tool, text, field = '' }, suggested_fix }) => ({
      ruleId: code,
      ruleIndex: rules.findIndex(({ id }) => id === code),
      level: LEVELS[SEVERITIES[severity]],
      message: sarifMessage(
        [`${target.meta.name}: ${summary}`, text && `It says: "${text}"`, suggested_fix].filter(Boolean).join(' '),
      ),
      locations: [
        {
          ...sarifLocation(place.file, { startLine: place.line }),
          logicalLocations: [
            tool === null ? { name: target.meta.name, kind: 'module' } : { name: tool, kind: 'function' },
          ],
        },
      ],
      partialFingerprints: { 'finding/v1': fingerprint(target.meta.name, code, tool ?? '', String(field), text ?? '') },
    })),
    properties: { target: target.ref, status, overall_score, score_truth_status, partial_reasons },
  });
}
