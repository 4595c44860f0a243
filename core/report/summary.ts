import { EXPOSURE_WORDS, exposureOf, points } from '../model/display';
import { formatLocation } from '../model/location';
import { waiverTerms } from '../model/policy';
import { type CheckResult, checksToFix, probeLabel, type Report, type ThreatResult } from '../model/report';
import { markdownCode, markdownProse, markdownText } from './markdown';
import {
  capsGrade,
  checksOf,
  creditLabel,
  doubtAbout,
  exampleOf,
  exposureSentence,
  subjectOf,
  withoutPolicy,
  worstFirst,
} from './wording';

/** Markdown for a CI job's summary or a pull request. */
export function markdownSummary(report: Report): string {
  const checks = checksOf(report);
  const caveats = [...report.caveats, ...report.score_truth.reasons];
  const warnings = [doubtAbout(report), withoutPolicy(report)].filter((warning) => warning !== undefined);
  const gates = checks.filter(capsGrade).map(({ id, title, gate_cap }) => [id, markdownProse(title), `${gate_cap}`]);
  const waivers = checks
    .filter(({ waived }) => waived)
    .map((check) => [
      check.id,
      markdownProse(check.title),
      markdownText(waiverTerms(check.waiver_reason, check.waiver_expires)),
    ]);
  const blocks = [
    `## Harness Scorecard: Grade ${report.grade}`,
    `${markdownCode(report.harness_path)} scores **${points(report.overall_score)}** of 100. ${exposureSentence(report.threats)}`,
    `${subjectOf(report)}: ${markdownText(report.posture)}. Rubric ${report.rubric_version}.`,
    ...warnings.map((warning) => `> **${warning}**`),
    ...section('Caveats', list(caveats)),
    ...section('Failing gates', table(['Gate', 'Goal', 'Caps the grade at'], gates)),
    ...section('What gets through', table(['Action', 'Outcome', 'Call'], worstFirst(report.threats).map(threatRow))),
    ...section('Waivers', table(['Check', 'Goal', 'Reason'], waivers)),
    ...section('Policy notes', list(report.policy_notes)),
    ...section('Findings', checksToFix(report).map(finding).join('\n\n')),
  ];
  return `${blocks.join('\n\n')}\n`;
}

function section(title: string, body: string): string[] {
  return body ? [`### ${title}`, body] : [];
}

function list(sentences: readonly string[]): string {
  return sentences.map((sentence) => `- ${markdownProse(sentence)}`).join('\n');
}

function table(headings: readonly string[], rows: readonly (readonly string[])[]): string {
  if (rows.length === 0) return '';
  return [headings, headings.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

function threatRow(threat: ThreatResult): string[] {
  const { probe, others } = exampleOf(threat);
  return [
    threat.title,
    EXPOSURE_WORDS[exposureOf(threat)].label,
    `${probe ? markdownCode(probeLabel(probe)) : ''}${others > 0 ? `, and ${others} more open` : ''}`,
  ];
}

function finding(check: CheckResult): string {
  const [location] = check.locations;
  const at = location ? ` ${check.anchored ? 'Belongs in' : 'See'} ${markdownCode(formatLocation(location))}.` : '';
  return [
    `**${check.id}: ${markdownProse(check.title)}** (${check.status}, ${check.severity}) ${creditLabel(check)}`.trimEnd(),
    '',
    `- Found: ${markdownProse(check.message)}${at}`,
    `- Why: ${markdownProse(check.failure_mode)}`,
    `- Fix: ${markdownProse(check.remediation)}`,
  ].join('\n');
}
