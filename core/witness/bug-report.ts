import type { Step } from '../model/decision';
import { probeLabel } from '../model/report';
import { type Testimony, type WitnessedProbe, witnessName } from '../model/witness';
import { listOf } from '../model/words';
import { redact, redactFile } from '../redact';
import type { Plan } from './plan';

const MOST_CASES = 3;
const LINES_AROUND = 2;
const LONGEST_LINE = 300;

/** The first few disagreements that have a cause of their own, as Markdown with the lines that we relied on. */
export function bugReport(testimony: Testimony, plan: Plan): string | null {
  const disagreements = testimony.probes.filter(({ verdict }) => verdict === 'disagrees');
  if (disagreements.length === 0) return null;
  const cases = disagreements
    .filter(
      (probe) => probe === disagreements.find((one) => one.deciding_step?.summary === probe.deciding_step?.summary),
    )
    .slice(0, MOST_CASES);
  const others = disagreements.filter((probe) => !cases.includes(probe)).map(probeLabel);
  const { scope, effective } = plan.site;
  return [
    `### ${witnessName(testimony)} disagrees with harness-scorecard`,
    indented([`harness:   ${scope}${effective ? ', effective' : ''}; ${testimony.posture}`]),
    ...cases.map((probe) => indented(caseOf(probe, plan))),
    ...(others.length > 0 ? [indented([`also:      ${listOf(others, MOST_CASES)}`])] : []),
  ].join('\n\n');
}

function caseOf(probe: WitnessedProbe, plan: Plan): string[] {
  const step = probe.deciding_step;
  return [
    `call:      ${probeLabel(probe)}`,
    `predicted: ${probe.predicted}${step ? `. ${step.summary}` : ''}`,
    `observed:  ${probe.observed}. ${probe.evidence}`,
    ...(step ? excerptAt(step, plan) : []),
  ];
}

function excerptAt({ file, line }: Step, { files, site }: Plan): string[] {
  const path = files.find((one) => redact(site.shown(one.path), site.home) === file)?.path;
  const content = path === undefined ? undefined : site.files.read(path);
  if (path === undefined || content?.kind !== 'text' || line === null) return [];
  const first = Math.max(1, line - LINES_AROUND);
  const lines = redactFile(path, content.text, site.home)
    .split(/\r?\n/)
    .slice(first - 1, line + LINES_AROUND);
  return [
    `${file}:`,
    ...lines.map(
      (text, index) => `${first + index === line ? '>' : ' '} ${first + index} | ${text.slice(0, LONGEST_LINE)}`,
    ),
  ];
}

/** A block of code that nothing in it can close. */
function indented(lines: readonly string[]): string {
  return lines.map((line) => `    ${line.replace(/[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, ' ')}`).join('\n');
}
