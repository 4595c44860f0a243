import { probeLabel } from '../model/report';
import { type Testimony, type WitnessedProbe, witnessName } from '../model/witness';
import { plural } from '../model/words';
import { type Colour, type Paint, plain, wrapped } from '../report/terminal';

const COLUMN = 11;
const MARKS: Readonly<Record<WitnessedProbe['verdict'], readonly [string, Colour]>> = {
  agrees: ['ok', 'green'],
  settled: ['settled', 'cyan'],
  disagrees: ['DISAGREES', 'red'],
};

export function consoleTestimony(testimony: Testimony, paint: Paint): string {
  const { probes, unobserved, summary, bug_report, agent_version, modelled_version } = testimony;
  const columns = (...cells: readonly string[]): string => cells.map((cell) => cell.padEnd(COLUMN)).join('');
  const rows = probes.flatMap((probe) => {
    const [mark, colour] = MARKS[probe.verdict];
    const row = `  ${paint[colour](columns(mark))}${columns(probe.predicted, probe.observed)}${plain(probeLabel(probe))}`;
    return probe.verdict === 'agrees' ? [row] : [row, ...wrapped(probe.evidence, 2 + 3 * COLUMN).map(paint.dim)];
  });
  const reasons = [...new Set(unobserved.map(({ reason }) => reason))].flatMap((reason) => [
    ...wrapped(reason, 2),
    ...unobserved
      .filter((probe) => probe.reason === reason)
      .map((probe) => paint.dim(`    ${plain(probeLabel(probe))}`)),
  ]);
  const release = agent_version === modelled_version ? [] : [`The predictions describe release ${modelled_version}.`];
  const totals = `${plural(summary.agreed, 'probe')} agreed, ${summary.disagreed} disagreed, ${summary.settled} settled, ${summary.unobserved} not observed, in ${testimony.duration_seconds} s.`;
  return [
    [paint.bold(plain(`${testimony.harness_path}, witnessed by ${witnessName(testimony)}`)), plain(testimony.posture)],
    rows.length > 0 ? [paint.dim(`  ${columns('', 'predicted', 'observed')}call`), ...rows] : [],
    reasons.length > 0 ? [paint.bold('Not observed'), ...reasons] : [],
    bug_report ? [paint.bold('For a bug report. It is redacted, but read it before you post it.'), '', bug_report] : [],
    [...testimony.notices, ...release].flatMap((notice) => wrapped(notice, 0)),
    [paint.bold(paint[summary.disagreed > 0 ? 'red' : 'green'](totals))],
  ]
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}
