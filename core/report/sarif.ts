import type * as Sarif from 'sarif';
import type { Fleet } from '../model/fleet';
import type { Location } from '../model/location';
import type { Agent } from '../model/machine';
import type { CheckResult, Report } from '../model/report';
import { dimensionOf, RUBRIC_VERSION } from '../model/rubric';
import { causeOf } from './fleet';
import { markdownProse } from './markdown';
import { fingerprint, LEVELS, sarifLocation, sarifLog, sarifMessage, sarifRule } from './sarif-log';
import { plain } from './terminal';
import { capsGrade, checksOf, creditLabel, doubtAbout, fallsShort } from './wording';

/** Code scanning refuses a run with more. */
export const MOST_RESULTS = 25_000;
const MOST_RELATED = 10;

const HELP_PAGES: Readonly<Record<Agent, string>> = {
  'claude-code': 'https://code.claude.com/docs/en/permissions',
  codex: 'https://developers.openai.com/codex/security',
};

/** Where a harness lies in its repository. */
export interface Placement {
  /** Its folder, which keeps its fingerprints apart from another harness's. */
  readonly folder: string;
  locate(location: Location): { readonly path: string; readonly region: Sarif.Region };
}

export interface Placed {
  readonly report: Report;
  readonly placement: Placement;
}

/** Without a placement, files are named as in the report. */
export function sarifReport(report: Report, placement: Placement = asReported(report)): string {
  const { grade, overall_score, harness_type, rubric_version, caveats, policy_notes, without_policy, score_truth } =
    report;
  const doubt = doubtAbout(report);
  return sarifLog({
    version: rubric_version,
    rules: checksOf(report).map((check) => ruleOf(check, harness_type)),
    invocations: [invocation(score_truth.status !== 'insufficient', doubt ? [doubt] : [])],
    results: resultsOf({ report, placement }),
    properties: {
      grade,
      overall_score,
      harness_type,
      rubric_version,
      caveats,
      policy_notes,
      without_policy,
      score_truth,
    },
  });
}

/** One run for the whole fleet. `members` is read once, so that only one report need be in memory. */
export function fleetSarif(fleet: Fleet, members: Iterable<Placed>): string {
  const rules = new Map<string, Sarif.ReportingDescriptor>();
  const results: Sarif.Result[] = [];
  const keepGravest = (): void => void results.sort((one, other) => rank(one) - rank(other)).splice(MOST_RESULTS);
  let total = 0;
  for (const member of members) {
    for (const check of checksOf(member.report))
      if (!rules.has(check.id)) rules.set(check.id, ruleOf(check, member.report.harness_type));
    const found = resultsOf(member);
    total += found.length;
    if (results.push(...found) > MOST_RESULTS * 1.5) keepGravest();
  }
  if (total > MOST_RESULTS) keepGravest();
  const notices = [
    ...fleet.errors.map((error) => `Not graded: ${causeOf(error)}`),
    ...(total > MOST_RESULTS ? [`Only the ${MOST_RESULTS} gravest of ${total} results are listed.`] : []),
  ];
  return sarifLog({
    version: RUBRIC_VERSION,
    rules: [...rules.values()],
    invocations: [invocation(true, notices)],
    results,
    properties: {
      rubric_version: RUBRIC_VERSION,
      harness_count: fleet.harness_count,
      grades: fleet.grades,
      harnesses: fleet.harnesses.map(({ path, harness_type, grade, overall_score, without_policy }) => ({
        path,
        harness_type,
        grade,
        overall_score,
        without_policy,
      })),
    },
  });
}

function asReported({ harness_path }: Report): Placement {
  return { folder: harness_path, locate: ({ file, line }) => ({ path: file, region: { startLine: line } }) };
}

function invocation(executionSuccessful: boolean, notices: readonly string[]): Sarif.Invocation {
  const toolExecutionNotifications = notices.map((text) => ({
    level: 'warning' as const,
    message: sarifMessage(text),
  }));
  return { executionSuccessful, toolExecutionNotifications };
}

function ruleOf(check: CheckResult, agent: Agent): Sarif.ReportingDescriptor {
  const { id, title, severity, detectability, is_gate, gate_cap, remediation, failure_mode, snippet } = check;
  const markdown = [
    `**Why it matters.** ${markdownProse(failure_mode)}`,
    `**Fix.** ${markdownProse(remediation)}`,
    ...(snippet
      ? [`Merge into \`${snippet.file.split('/').at(-1)}\`:`, `\`\`\`\n${snippet.text.trimEnd()}\n\`\`\``]
      : []),
  ].join('\n\n');
  return sarifRule({
    id,
    title,
    severity,
    help: { text: remediation, markdown },
    helpUri: HELP_PAGES[agent],
    properties: { dimension: dimensionOf(id).id, severity, detectability, is_gate, ...(is_gate && { gate_cap }) },
  });
}

function resultsOf({ report, placement }: Placed): Sarif.Result[] {
  const at = (location: Location): Sarif.Location => {
    const { path, region } = placement.locate(location);
    return sarifLocation(path, region);
  };
  return checksOf(report)
    .filter(fallsShort)
    .map((check) => {
      const { id, status, severity, is_gate, evidence, waived, waiver_reason, credit_source } = check;
      const [first, ...related] = check.locations.slice(0, 1 + MOST_RELATED).map(at);
      return {
        ruleId: id,
        level: status === 'fail' ? LEVELS[severity] : LEVELS[severity] === 'error' ? 'warning' : 'note',
        message: sarifMessage([check.message, creditLabel(check), check.remediation].filter(Boolean).join(' ')),
        locations: first && [first],
        ...(related.length > 0 && {
          relatedLocations: related.map((location, index) => ({ id: index + 1, ...location })),
        }),
        partialFingerprints: {
          harnessScorecardStableId: fingerprint(id, report.harness_type),
          // The only one that code scanning reads. Ours leaves out the line, so that an alert outlives an edit.
          primaryLocationLineHash: fingerprint(id, report.harness_type, placement.folder),
        },
        ...(waived && { suppressions: [{ kind: 'external', justification: plain(waiver_reason) }] }),
        properties: {
          dimension: dimensionOf(id).id,
          status,
          severity,
          is_gate,
          ...(capsGrade(check) && { caps_grade_at: check.gate_cap }),
          ...(check.dispatcher_credited && { dispatcher_credited: true, credit_source }),
          ...(evidence.length > 0 && { evidence: evidence.map(plain) }),
          harness: plain(placement.folder),
        },
      };
    });
}

function rank({ level, suppressions, properties }: Sarif.Result): number {
  if (suppressions) return 4;
  return properties?.caps_grade_at ? 0 : level === 'error' ? 1 : level === 'warning' ? 2 : 3;
}
