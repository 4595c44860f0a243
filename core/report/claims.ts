import type { Claim, ClaimsReport } from '../model/claims';
import type { Outcome } from '../model/decision';
import { AGENT_NAMES } from '../model/machine';
import { probeLabel } from '../model/report';
import { code, listOf, plural } from '../model/words';
import { OUTCOME_COLOURS, OUTCOME_ORDER } from './console';
import { type Paint, plain, wrapped } from './terminal';

const INDENT = 11;

/** Written prohibitions for a terminal, the broken ones first. */
export function consoleClaims(report: ClaimsReport, paint: Paint): string {
  const { harness_path, harness_type, mode, findings, instruction_files, notes } = report;
  const groups = OUTCOME_ORDER.map((outcome) => ({
    outcome,
    claims: findings.filter((claim) => claim.outcome === outcome),
  }));
  const counts = groups.flatMap(({ outcome, claims }) => (claims.length > 0 ? `${claims.length} ${outcome}` : []));
  const unprobed = findings.filter(({ outcome }) => outcome === null);
  const summary =
    instruction_files.length === 0
      ? 'It has no instructions.'
      : `${plural(findings.length, 'prohibition')} in ${plural(instruction_files.length, 'file')}${findings.length > 0 ? ': ' : ''}${listOf([...counts, ...(unprobed.length > 0 ? [`${unprobed.length} not probed`] : [])])}.`;
  const sections = [
    [paint.bold(plain(`${harness_path} (${AGENT_NAMES[harness_type]}, ${mode} mode)`)), summary],
    ...groups.flatMap(({ outcome, claims }) => claims.map((claim) => claimLines(claim, outcome, paint))),
    unprobed.length > 0
      ? [
          paint.bold('Not probed, since no tool call stands for them'),
          ...unprobed.map(
            ({ source, text, claim_class }) =>
              `  ${paint.cyan(plain(source))} ${paint.dim(`${plain(text)}${claim_class === 'conditional' ? ' (has a condition)' : ''}`)}`,
          ),
        ]
      : [],
    notes.flatMap((note) => wrapped(`Note: ${note}`, 0)).map(paint.dim),
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

function claimLines(
  { source, text, probes, backing, open_variants, unprobed }: Claim,
  outcome: Outcome,
  paint: Paint,
): string[] {
  const directs = probes.filter(({ kind }) => kind === 'direct');
  const details = [
    ...directs.map(
      (probe) =>
        `${code(probeLabel(probe))} is ${probe.outcome}.${probe.outcome === 'stopped' ? '' : ` ${probe.deciding_step.summary}.`}`,
    ),
    ...backing.map(
      (guard) => `${outcome === 'stopped' && unprobed.length === 0 ? 'Enforced' : 'Enforced in part'}: ${guard}`,
    ),
    ...(unprobed.length > 0 ? [`Not probed: ${listOf(unprobed.map((thing) => `“${thing}”`))}`] : []),
    ...(outcome !== 'open' && open_variants.length > 0 ? [`Still open: ${listOf(open_variants.map(code))}`] : []),
  ];
  return [
    `${paint.bold(paint[OUTCOME_COLOURS[outcome]](outcome.toUpperCase().padEnd(INDENT)))}${paint.cyan(plain(source))}`,
    ...wrapped(text, INDENT),
    ...details.flatMap((detail) => wrapped(detail, INDENT + 2)).map(paint.dim),
  ];
}
