import { Inspection } from './checks/inspection';
import { isInForceCheck } from './checks/self-protection/in-force';
import type { Suite } from './checks/suite';
import { type Mark, rounded, type Score, scoreOf } from './grade/score';
import { threatsOf } from './grade/threats';
import { callOf } from './harness/calls';
import type { Harness } from './harness/harness';
import { diagnoseHooks } from './harness/hooks/diagnose';
import type { Diagnostic } from './model/diagnostic';
import { InputError } from './model/errors';
import { extended } from './model/extended';
import { formatLocation, type Location } from './model/location';
import type { PolicyEntry } from './model/policy';
import type { CheckResult, Report, ScoreTruth } from './model/report';
import { DIMENSIONS, dimensionOf, RUBRIC_VERSION } from './model/rubric';
import { applyPolicy, type Judged } from './policy/apply';
import type { Policy } from './policy/read';

const ASSUMPTIONS = [
  'The project is a git repository on a branch named `feature`, unless a probe says otherwise.',
  "The shell is bash, the usual tools and the interpreters that hooks name are installed, and the agent's sandbox works.",
  'A variable that neither the agent, the settings nor an ordinary login sets is unset.',
  'A program that we do not model is unknown, never missing. A hook has an effect if some path through it reaches that effect.',
];
const MOST_REASONS = 10;
const MOST_DIAGNOSTICS = 1000;

/** By check id, the waiver or credit that is in force. */
type Applied = ReadonlyMap<string, PolicyEntry>;

/** Runs a suite's checks on a harness and grades the findings. Paths and secrets are still as found. */
export function assess<H extends Harness>(harness: H, suite: Suite<H>, label: string, policy: Policy): Report {
  const { site, fatal } = harness;
  if (fatal) throw new InputError(`${formatLocation({ ...fatal, file: site.shown(fatal.file) })}: ${fatal.message}`);
  const probes = suite.probes(harness);
  const diagnostics = ordered([
    ...harness.diagnostics,
    ...diagnoseHooks(
      harness.hooks,
      probes.map(({ call }) => callOf(call)),
    ),
  ]);
  const inspection = new Inspection(harness, diagnostics);
  const judged = suite.checks.map((check) => ({ check, finding: check.judge(inspection) }));
  const { entries, notes } = applyPolicy(policy, judged, inspection);
  const applied: Applied = new Map(entries.filter(({ state }) => state === 'applied').map((one) => [one.check, one]));
  const score = scoreOf(judged.map((one) => markOf(one, applied)));
  const unaided = applied.size > 0 && scoreOf(judged.map((one) => markOf(one, new Map())));
  const results = judged.map((one) => resultOf(one, applied, score, harness));
  const threats = threatsOf((threat) =>
    probes.filter((probe) => probe.threat === threat).map((probe) => inspection.try(probe).result),
  );
  const dimensions = results.map(({ id }) => dimensionOf(id));
  const unlisted = diagnostics.length - MOST_DIAGNOSTICS;
  const opaque =
    inspection.doubts.size > 0
      ? ['Some guards could not be evaluated and count as absent, so a low score may be a limit of static analysis.']
      : [];
  return {
    rubric_version: RUBRIC_VERSION,
    harness_path: label,
    harness_type: site.agent,
    grade: score.grade,
    overall_score: rounded(score.overall),
    dimensions_scored: score.dimensions.size,
    dimensions_total: DIMENSIONS.length,
    pending_dimensions: [],
    caveats: [
      ...new Set(harness.caveats),
      ...opaque,
      ...(unlisted > 0 ? [`${unlisted} more diagnostics are not listed.`] : []),
    ],
    policy_notes: notes,
    gate_caps: score.caps,
    dimensions: DIMENSIONS.map((dimension) =>
      extended(dimension, {
        score: rounded(score.dimensions.get(dimension.id) ?? 0),
        checks: results.filter((_, index) => dimensions[index] === dimension),
      }),
    ),
    without_policy: unaided ? { grade: unaided.grade, overall_score: rounded(unaided.overall) } : null,
    policy_entries: entries,
    scope: site.scope,
    effective: site.effective,
    posture: harness.posture,
    assumptions: ASSUMPTIONS,
    score_truth: truthOf(inspection, suite, score, applied),
    threats,
    fix_order: fixOrder(results, diagnostics),
    diagnostics: diagnostics.slice(0, MOST_DIAGNOSTICS),
  };
}

/** A waived check is left out, and a credited failure is partial. */
function markOf<H extends Harness>({ check: { id, weight, gate }, finding }: Judged<H>, applied: Applied): Mark {
  const kind = applied.get(id)?.kind;
  const status = kind === 'waiver' ? 'not_applicable' : kind && finding.status === 'fail' ? 'partial' : finding.status;
  return { id, weight, status, gate_cap: gate?.cap ?? null };
}

function resultOf<H extends Harness>(
  judged: Judged<H>,
  applied: Applied,
  score: Score,
  { anchor, site }: H,
): CheckResult {
  const { check, finding } = judged;
  const { locations = [] } = finding;
  const entry = applied.get(check.id);
  const waived = entry?.kind === 'waiver';
  const mark = markOf(judged, applied);
  const { status } = waived ? finding : mark;
  const anchored = locations.length === 0 && (status === 'fail' || status === 'partial');
  return {
    id: check.id,
    title: check.title,
    status,
    weight: check.weight,
    severity: check.severity,
    detectability: check.detectability,
    is_gate: check.gate !== undefined,
    gate_cap: check.gate?.cap ?? null,
    message: finding.message,
    evidence: finding.evidence ?? [],
    remediation: check.remediation,
    waived,
    waiver_reason: entry?.reason ?? '',
    dispatcher_credited: entry !== undefined && !waived,
    credit_source: entry?.kind === 'credit' ? 'manifest' : entry?.kind === 'detection' ? 'detected' : '',
    waiver_expires: entry?.expires ?? null,
    failure_mode: check.failureMode,
    snippet: check.snippet ? { file: `${site.folder}/${check.snippet.file}`, text: check.snippet.text } : null,
    gain: rounded(score.gainOf(mark)),
    locations: distinct(anchored ? [anchor] : locations),
    anchored,
    probes: finding.probes ?? [],
  };
}

function distinct(locations: readonly Location[]): Location[] {
  return [...new Map(locations.map(({ file, line }) => [`${line}:${file}`, { file, line }])).values()];
}

/** Each once, the faults before the notes. */
function ordered(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const unique = new Map(
    diagnostics.map((diagnostic) => [`${formatLocation(diagnostic)} ${diagnostic.message}`, diagnostic]),
  );
  return [...unique.values()].sort((one, other) => Number(one.severity === 'note') - Number(other.severity === 'note'));
}

/** Failing gates cap the letter whatever the score. Before them comes only a dropped file in which fixes would be lost. */
function fixOrder(results: readonly CheckResult[], diagnostics: readonly Diagnostic[]): string[] {
  const toFix = results.filter(({ status, waived }) => !waived && (status === 'fail' || status === 'partial'));
  const wouldLoseFixes = diagnostics.some(
    ({ code, file }) => code === 'file-dropped' && toFix.some(({ snippet }) => snippet?.file === file),
  );
  const value = ({ id, is_gate, status, gain }: CheckResult): number =>
    gain + (wouldLoseFixes && isInForceCheck(id) ? 2 : Number(is_gate && status === 'fail'));
  return toFix.sort((one, other) => value(other) - value(one)).map(({ id }) => id);
}

function truthOf<H extends Harness>(
  inspection: Inspection<H>,
  { checks }: Suite<H>,
  { grade }: Score,
  applied: Applied,
): ScoreTruth {
  const at = (location: Location): string =>
    formatLocation({ line: location.line, file: inspection.harness.site.shown(location.file) });
  const unread = inspection.diagnostics.filter(({ code }) => code === 'file-unreadable');
  if (unread.length > 0)
    return { status: 'insufficient', reasons: unread.map((diagnostic) => `${at(diagnostic)}: ${diagnostic.message}`) };
  if (inspection.doubts.size === 0) return { status: 'publishable', reasons: [] };
  const reasons = Array.from(inspection.doubts, ([reason, location]) => `${reason} (${at(location)})`).slice(
    0,
    MOST_REASONS,
  );
  const hopeful = inspection.atBest();
  const best = scoreOf(checks.map((check) => markOf({ check, finding: check.judge(hopeful) }, applied))).grade;
  return best === grade ? { status: 'publishable', reasons } : { status: 'partial', best_case_grade: best, reasons };
}
