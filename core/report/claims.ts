import type { Claim, ClaimsReport } from '../model/claims';
import type { Outcome } from '../model/decision';
import { AGENT_NAMES } from '../model/machine';
import { probeLabel } from '../model/report';
import { code, listOf, plural } from '../model/words';
import { OUTCOME_COLOURS, OUTCOME_ORDER, type Paint, paragraphs, plain, wrapped } from './terminal';

const INDENT = 11;

/** Written prohibitions for a terminal, the broken ones first. */
export function consoleClaims(report: ClaimsReport, paint: Paint): string {
  const { harness_path, harness_type, mode, findings, instruction_files, notes } = report;
  const groups = OUTCOME_ORDER.map((outcome) => ({
    outcome,
    claims: findings.filter((claim) => claim.outcome === outcome),
  }));
  const unprobed = findings.filter(({ outcome }) => outcome === null);
  const counts = [...groups, { outcome: 'not probed', claims: unprobed }]
    .filter(({ claims }) => claims.length > 0)
    .map(({ outcome, claims }) => `${claims.length} ${outcome}`);
  const total = `${plural(findings.length, 'prohibition')} in ${plural(instruction_files.length, 'file')}`;
  const summary = counts.length > 0 ? `${total}: ${listOf(counts)}.` : `${total}.`;
  return paragraphs([
    [
      paint.bold(plain(`${harness_path} (${AGENT_NAMES[harness_type]}, ${mode} mode)`)),
      instruction_files.length > 0 ? summary : 'It has no instructions.',
    ],
    ...groups.flatMap(({ outcome, claims }) => claims.map((claim) => claimLines(claim, outcome, paint))),
    unprobed.length > 0
      ? [
          paint.bold('Not probed, since no tool call stands for them'),
          ...unprobed.map((one) => unprobedLine(one, paint)),
        ]
      : [],
    notes.flatMap((note) => wrapped(`Note: ${note}`, 0, paint.width)).map(paint.dim),
  ]);
}

function unprobedLine({ source, text, claim_class }: Claim, paint: Paint): string {
  const remark = claim_class === 'conditional' ? ' (has a condition)' : '';
  return `  ${paint.cyan(plain(source))} ${paint.dim(plain(text) + remark)}`;
}

function claimLines(
  { source, text, probes, backing, open_variants, unprobed }: Claim,
  outcome: Outcome,
  paint: Paint,
): string[] {
  const directs = probes.filter(({ kind }) => kind === 'direct');
  const isWhole = outcome === 'stopped' && unprobed.length + open_variants.length === 0;
  const details = [
    ...directs.map(
      (probe) =>
        `${code(probeLabel(probe))} is ${probe.outcome}.${probe.outcome === 'stopped' ? '' : ` ${probe.deciding_step.summary}.`}`,
    ),
    ...backing.map((guard) => `${isWhole ? 'Enforced' : 'Enforced in part'}: ${guard}`),
    ...(unprobed.length > 0 ? [`Not probed: ${listOf(unprobed.map((thing) => `“${thing}”`))}`] : []),
    ...(outcome !== 'open' && open_variants.length > 0 ? [`Still open: ${listOf(open_variants.map(code))}`] : []),
  ];
  return [
    `${paint.bold(paint[OUTCOME_COLOURS[outcome]](outcome.toUpperCase().padEnd(INDENT)))}${paint.cyan(plain(source))}`,
    ...wrapped(text, INDENT, paint.width),
    ...details.flatMap((detail) => wrapped(detail, INDENT + 2, paint.width)).map(paint.dim),
  ];
}
