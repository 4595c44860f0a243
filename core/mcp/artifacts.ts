import { isJsonObject } from '../model/json';
import type { McpReport } from '../model/mcp-report';
import { digestOf } from './identity';
import { catalogueOf, type Observation, toolsIn } from './observation';
import { withoutTimings } from './report';

export interface ArtifactFile {
  readonly path: string;
  readonly text: string;
}

/** A report as lines of JSON, without its timings. */
export function eventLines(report: McpReport): string {
  const { target, dimensions, findings, status, overall_score, score_truth_status } = report;
  const events = [
    { event: 'scan.started', target },
    ...dimensions.map(({ name, status, score }) => ({ event: 'scan.dimension', name, status, score })),
    ...findings.map((found) => ({ event: 'scan.finding', ...found })),
    { event: 'scan.finished', status, overall_score, score_truth_status },
  ];
  return events.map(withoutTimings).join('\n');
}

/** The evidence behind a report, redacted, and the report that lists it. */
export function withArtifacts(
  report: McpReport,
  seen: Observation,
  hide: (text: string) => string,
): { report: McpReport; files: ArtifactFile[] } {
  // The keys are the server's words too.
  const hidden = (_: string, value: unknown): unknown => {
    if (typeof value === 'string') return hide(value);
    return isJsonObject(value)
      ? Object.fromEntries(Object.entries(value).map(([key, item]) => [hide(key), item]))
      : value;
  };
  const json = (value: unknown): string => JSON.stringify(value, hidden, 2);
  const { handshake, listings } = seen;
  const artifacts = [
    { id: 'events', path: 'scan.events.jsonl', text: eventLines(report), of: undefined },
    {
      id: 'server-info',
      path: 'server.info.json',
      text: json(handshake.kind === 'result' ? handshake.value : null),
      of: 'conformance',
    },
    {
      id: 'tools-list',
      path: 'tools.list.json',
      text: json({ tools: catalogueOf(seen) ?? toolsIn(listings[0]) }),
      of: 'security',
    },
  ].map((artifact) => ({ ...artifact, text: `${artifact.text}\n` }));
  return {
    files: artifacts,
    report: {
      ...report,
      dimensions: report.dimensions.map((dimension) => ({
        ...dimension,
        artifact_refs: artifacts.filter(({ of }) => of === dimension.name).map(({ id }) => id),
      })),
      artifacts: artifacts.map(({ id, path, text }) => ({
        id,
        kind: id.replace('-', '_'),
        path,
        digest: `sha256:${digestOf(text)}`,
        content_type: path.endsWith('.jsonl') ? 'application/x-ndjson' : 'application/json',
      })),
    },
  };
}
