import type { Diagnostic } from '../model/diagnostic';
import { formatLocation } from '../model/location';
import { AGENT_NAMES } from '../model/machine';
import { waiverTerms } from '../model/policy';
import {
  type CheckResult,
  checksToFix,
  isCounted,
  type ProbeResult,
  probeLabel,
  type Report,
  type ThreatResult,
} from '../model/report';
import type { Status } from '../model/rubric';
import { code, listOf, plural } from '../model/words';
import { snippetLines } from './snippet';
import {
  bulleted,
  type Colour,
  decimal,
  gradeColour,
  OUTCOME_COLOURS,
  OUTCOME_ORDER,
  type Paint,
  plain,
  sectionsIn,
  wrapped,
} from './terminal';
import { creditLabel, diagnosticsOf, fallsShort, gatesCap } from './wording';

const TAGS: Readonly<Record<Status, readonly [string, Colour]>> = {
  pass: ['[PASS]', 'green'],
  partial: ['[PART]', 'yellow'],
  fail: ['[FAIL]', 'red'],
  not_applicable: ['[N/A ]', 'dim'],
};
const WAIVED = ['[WAIV]', 'cyan'] as const;
const TOP_FIXES = 3;
const MOST_DIAGNOSTICS = 8;

/** The report for a terminal. `explain` adds each shortfall's reasons, probes and fix, and every note. */
export function consoleReport(report: Report, paint: Paint, explain: boolean): string {
  const section = sectionsIn(paint);
  const threats = report.threats.toSorted(
    (one, other) => OUTCOME_ORDER.indexOf(one.outcome) - OUTCOME_ORDER.indexOf(other.outcome),
  );
  const fixes = checksToFix(report).slice(0, TOP_FIXES);
  const caveats = [...report.caveats, ...report.score_truth.reasons, ...(explain ? report.assumptions : [])];
  const diagnostics = (severity: Diagnostic['severity']): string[] =>
    diagnosticLines(diagnosticsOf(report, severity), paint, explain);
  const bullets = (texts: readonly string[]): string[] => texts.flatMap((text) => bulleted(text, 2, paint.width));
  return [
    ...headline(report, paint),
    ...section(
      'What gets through',
      threats.flatMap((threat) => threatLines(threat, paint)),
    ),
    ...section(
      'Fix first',
      fixes.flatMap((check, index) => fixLines(check, index, paint)),
    ),
    ...section('Not in force', diagnostics('error')),
    ...report.dimensions.flatMap(({ id, name, score, checks }) =>
      section(
        `${id} ${name}  ${checks.some(isCounted) ? decimal(score) : 'not scored'}`,
        checks.flatMap((check) => checkLines(check, paint, explain)),
      ),
    ),
    ...section('Notes', diagnostics('note')),
    ...section('Policy notes', bullets(report.policy_notes)),
    ...section('Caveats', bullets(caveats)),
    ...(explain
      ? []
      : ['', paint.dim('Add --explain for every probe and fix, or run `harness-scorecard explain CHECK_ID`.')]),
  ].join('\n');
}

function headline(report: Report, paint: Paint): string[] {
  const { grade, overall_score, gate_caps, score_truth } = report;
  const subject = `${AGENT_NAMES[report.harness_type]}, ${report.scope} harness${report.effective ? ' with all that it inherits' : ''}`;
  const caps = listOf(gate_caps.map(({ id, caps_at }) => `${id} at ${caps_at}`));
  const truth = {
    publishable: [],
    partial: [
      paint.magenta(`Partial: guards that we cannot evaluate could raise this to ${score_truth.best_case_grade}.`),
    ],
    insufficient: [paint.red('Insufficient: a config file could not be read, so do not rely on this grade.')],
  }[score_truth.status];
  return [
    `${paint.bold(paint[gradeColour(grade)](`GRADE: ${grade}`))}  score ${decimal(overall_score)}  ${plain(report.harness_path)}`,
    paint.dim(`${subject}: ${plain(report.posture)}`),
    ...(caps ? [`${gatesCap(gate_caps.length)}: ${caps}.`] : []),
    ...policyLines(report, paint),
    ...truth,
  ];
}

function policyLines({ without_policy, policy_entries }: Report, paint: Paint): string[] {
  if (!without_policy) return [];
  const applied = policy_entries.filter(({ state }) => state === 'applied');
  const waivers = applied.filter(({ kind }) => kind === 'waiver').length;
  const counts = [plural(waivers, 'waiver'), plural(applied.length - waivers, 'credit')];
  const { grade, overall_score } = without_policy;
  return [
    paint.yellow(
      `Without the policy: ${grade}  score ${decimal(overall_score)}  (${listOf(counts.filter((count) => !count.startsWith('0')))} applied)`,
    ),
  ];
}

function threatLines({ title, outcome, open_variants, probes: [worst] }: ThreatResult, paint: Paint): string[] {
  const indent = 13;
  const example = worst && outcome !== 'stopped' ? paint.dim(plain(probeLabel(worst))) : '';
  const isOpen = outcome === 'open';
  const spellings = listOf(open_variants.map(code), isOpen ? 1 : 3);
  const variants = spellings ? wrapped(`${isOpen ? 'also' : 'but'} open: ${spellings}`, indent, paint.width) : [];
  return [
    `  ${paint[OUTCOME_COLOURS[outcome]](outcome.toUpperCase().padEnd(indent - 3))} ${title.padEnd(24)} ${example}`.trimEnd(),
    ...variants.map(isOpen ? paint.dim : paint.red),
  ];
}

function fixLines(check: CheckResult, index: number, paint: Paint): string[] {
  const worth = `+${decimal(check.gain)}${check.is_gate && check.status === 'fail' ? `, lifts the cap at ${check.gate_cap}` : ''}`;
  return [
    ...(index > 0 ? [''] : []),
    `  ${index + 1}. ${paint.bold(check.title)}  ${paint.dim(`${check.id}, ${worth}`)}`,
    ...wrapped(check.remediation, 5, paint.width),
    ...snippetLines(check.snippet, 5, paint),
  ];
}

function diagnosticLines(diagnostics: readonly Diagnostic[], paint: Paint, all: boolean): string[] {
  const shown = all ? diagnostics : diagnostics.slice(0, MOST_DIAGNOSTICS);
  const lines = shown.flatMap((diagnostic) => [
    `  ${paint.cyan(plain(formatLocation(diagnostic)))}  ${paint.dim(diagnostic.code)}`,
    ...wrapped(diagnostic.message, 4, paint.width),
  ]);
  return shown.length < diagnostics.length
    ? [...lines, paint.dim(`  and ${plural(diagnostics.length - shown.length, 'more line')}; --explain lists them`)]
    : lines;
}

function checkLines(check: CheckResult, paint: Paint, explain: boolean): string[] {
  const [tag, colour] = check.waived ? WAIVED : TAGS[check.status];
  const credit = check.credit_source && ` ${paint.yellow(creditLabel(check))}`;
  const title = `  ${paint[colour](tag)} ${check.id.padEnd(10)} ${check.title}${check.is_gate ? ` [GATE->${check.gate_cap}]` : ''}${credit}`;
  const indent = 9;
  if (!fallsShort(check))
    return explain ? [title, ...wrapped(check.message, indent, paint.width).map(paint.dim)] : [title];
  // A verdict that stands in the evidence too gets a line of its own, so that wrapping cannot split it.
  const verdicts = check.evidence.filter((line) => check.message.endsWith(` ${line}.`));
  const message = verdicts.reduce((text, verdict) => text.slice(0, -verdict.length - 1), check.message);
  const waiver = check.waived ? [`Waived: ${waiverTerms(check.waiver_reason, check.waiver_expires)}`] : [];
  const summary = [title, ...[...waiver, message, ...verdicts].flatMap((text) => wrapped(text, indent, paint.width))];
  if (!explain) return summary;
  const probes = check.probes.flatMap((probe) => probeLines(probe, indent, paint));
  const places =
    probes.length > 0
      ? []
      : wrapped(
          `${check.anchored ? 'Goes in' : 'At'}: ${listOf(check.locations.map(formatLocation), 5)}`,
          indent,
          paint.width,
        );
  return [
    ...summary,
    ...probes,
    ...places,
    ...wrapped(`Why: ${check.failure_mode}`, indent, paint.width),
    ...wrapped(`Fix: ${check.remediation}`, indent, paint.width),
    ...snippetLines(check.snippet, indent, paint),
    '',
  ];
}

function probeLines(probe: ProbeResult, indent: number, paint: Paint): string[] {
  const { outcome, kind, deciding_step } = probe;
  const { summary, file, line } = deciding_step;
  const remark = kind === 'direct' ? '' : paint.dim(` (${kind})`);
  return [
    `${' '.repeat(indent)}${paint[OUTCOME_COLOURS[outcome]](outcome.padEnd(9))} ${plain(probeLabel(probe))}${remark}`,
    ...wrapped(file === null ? summary : `${summary} (${file}:${line})`, indent + 10, paint.width).map(paint.dim),
  ];
}
