import type { Diagnostic } from '../model/diagnostic';
import { EXPOSURES, exposureOf, points, type ThreatState } from '../model/display';
import type { FleetHarness } from '../model/fleet';
import { AGENT_NAMES } from '../model/machine';
import { CREDIT_LABELS } from '../model/policy';
import type { CheckResult, ProbeResult, Report, ThreatResult } from '../model/report';
import { listOf } from '../model/words';

export function checksOf(report: Report): CheckResult[] {
  return report.dimensions.flatMap(({ checks }) => checks);
}

export function diagnosticsOf({ diagnostics }: Report, wanted: Diagnostic['severity']): Diagnostic[] {
  return diagnostics.filter(({ severity }) => severity === wanted);
}

export function fallsShort({ status }: CheckResult): boolean {
  return status === 'fail' || status === 'partial';
}

export function capsGrade({ is_gate, status, waived }: CheckResult): boolean {
  return is_gate && status === 'fail' && !waived;
}

export function gatesCap(count: number): string {
  return `${count === 1 ? 'A failing gate caps' : 'Failing gates cap'} the grade`;
}

export function creditLabel({ credit_source }: CheckResult): string {
  return credit_source && CREDIT_LABELS[credit_source];
}

export function tally(report: Report): string {
  const states = checksOf(report).map(({ status, waived }) => (waived ? 'waived' : status));
  const count = (state: string): string => `${states.filter((each) => each === state).length} ${state}`;
  return ['fail', 'partial', 'pass', ...(states.includes('waived') ? ['waived'] : [])].map(count).join(', ');
}

export function worstFirst<T extends ThreatState>(threats: readonly T[]): T[] {
  return threats.toSorted((one, other) => EXPOSURES.indexOf(exposureOf(one)) - EXPOSURES.indexOf(exposureOf(other)));
}

/** The probe that shows a threat at its worst, and how many other spellings of it are open. */
export function exampleOf(threat: ThreatResult): { probe: ProbeResult | undefined; others: number } {
  const { probes, open_variants } = threat;
  if (exposureOf(threat) !== 'variant') return { probe: probes[0], others: open_variants.length };
  const probe = probes.find(({ kind, outcome }) => kind === 'variant' && outcome === 'open');
  return { probe, others: open_variants.length - 1 };
}

/** How many risky actions run unasked, in any spelling. */
export function openCount({ threats }: FleetHarness): number {
  return Object.values(threats).filter((threat) => ['open', 'variant'].includes(exposureOf(threat))).length;
}

export function subjectOf({ harness_type, scope, effective }: Report): string {
  return `${AGENT_NAMES[harness_type]}, ${scope} harness${effective ? ' with all that it inherits' : ', by its own files alone'}`;
}

/** Why the letter must not be taken at face value, if so. */
export function doubtAbout({ score_truth: { status, best_case_grade } }: Report): string | undefined {
  if (status === 'insufficient') return 'A config file could not be read, so do not rely on this grade.';
  if (status === 'partial') return `Guards that could not be evaluated could raise this grade to ${best_case_grade}.`;
  return undefined;
}

export function withoutPolicy({ without_policy }: Pick<Report, 'without_policy'>): string | undefined {
  if (!without_policy) return undefined;
  return `Without its policy, this harness is graded ${without_policy.grade} (${points(without_policy.overall_score)} of 100).`;
}

export function exposureSentence(threats: readonly ThreatState[]): string {
  const count = (exposure: string): number => threats.filter((threat) => exposureOf(threat) === exposure).length;
  const [open, variant, undecided, prompted] = EXPOSURES.map(count);
  const clauses = [
    open && `${open} ${open === 1 ? 'runs' : 'run'} with nobody asked`,
    variant && `${variant} ${variant === 1 ? 'gets' : 'get'} through in another spelling`,
    undecided && `${undecided} could not be decided`,
    prompted && `${prompted} ${prompted === 1 ? 'meets' : 'meet'} only the agent's own prompt`,
  ].filter((clause) => typeof clause === 'string');
  if (clauses.length === 0) return `All ${threats.length} risky actions that were tried are stopped.`;
  return `Of ${threats.length} risky actions, ${listOf(clauses)}.`;
}
