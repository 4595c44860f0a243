import { harnessesBelow } from '../../core/grade/fleet';
import { InputError } from '../../core/model/errors';
import type { Fleet } from '../../core/model/fleet';
import type { Machine } from '../../core/model/machine';
import { causeOf, consoleFleet } from '../../core/report/fleet';
import { toJson } from '../../core/report/json';
import { requestsFor } from '../files/globs';
import { thisMachine } from '../files/machine';
import { noticingReads, writeOutputs } from '../files/write-output';
import type { KeptReport } from '../fleet/documents';
import { type Grading, surveyMachine, surveyPaths } from '../fleet/survey';
import type { FleetFlags } from './fleet';
import { rootsFrom, storeAt } from './fleet-places';
import { note, showProgress } from './notices';
import { agentOf, EXIT_BELOW_BAR } from './options';
import { paint, print } from './output';
import { policyFrom } from './policy-options';

const FILE_KINDS = ['json', 'html', 'sarif'] as const;

export async function fleet(paths: readonly string[], flags: FleetFlags): Promise<void> {
  if (paths.length > 0 && (flags.root || flags.dataDir))
    throw new InputError('--root and --data-dir steer the search for harnesses, so they cannot go with paths');
  const wanted = FILE_KINDS.filter((kind) => flags[kind] !== undefined);
  const reading = noticingReads(thisMachine());
  const [machine, inputs] = wanted.length > 0 ? [reading, reading.inputs] : [thisMachine(), undefined];
  const reports = wanted.some((kind) => kind !== 'json') ? new Map<string, KeptReport>() : undefined;
  const grading = { agent: agentOf(flags.type), policy: policyFrom(flags, machine), reports, inputs, onProgress };
  const requests = paths.flatMap((path) => requestsFor(path, machine));
  const result = await (paths.length > 0
    ? surveyPaths(machine, requests, grading)
    : discovered(machine, grading, flags));
  if (result.harness_count === 0) throw new InputError(whyEmpty(result));
  if (wanted.length > 0) {
    const { FLEET_DOCUMENTS } = await import('../fleet/documents');
    const surveyed = { machine, fleet: result, reports: reports ?? new Map(), workingFolder: process.cwd() };
    writeOutputs(
      reading,
      wanted.map((kind) => ({ path: flags[kind] ?? '', text: FLEET_DOCUMENTS[kind](surveyed) })),
    );
  }
  if (flags.sarif !== undefined) await noteOmissions(result);
  const below = harnessesBelow(result, flags.minGrade).length;
  print(flags.format === 'json' ? toJson(result) : consoleFleet(result, { bar: flags.minGrade, below }, paint));
  if (below > 0) process.exitCode = EXIT_BELOW_BAR;
}

function discovered(machine: Machine, grading: Grading, flags: FleetFlags): Promise<Fleet> {
  const onNotice = (notice: string): void => note(notice, machine.home);
  const roots = rootsFrom(flags.root, machine);
  const store = storeAt(flags.dataDir, machine, process.env);
  if (store.notice) onNotice(store.notice);
  return surveyMachine(machine, {
    roots,
    ...grading,
    preferences: store.current,
    onNotice,
  });
}

function onProgress(done: number, total: number): void {
  showProgress(done < total ? `Graded ${done} of ${total}` : '');
}

async function noteOmissions({ harnesses }: Fleet): Promise<void> {
  const { MOST_RESULTS } = await import('../../core/report/sarif');
  const counts = new Map(
    harnesses.map(({ id, failing, partial, waived }) => [id, failing.length + partial.length + waived.length]),
  );
  const total = [...counts.values()].reduce((sum, count) => sum + count, 0);
  if (total > MOST_RESULTS)
    process.stderr.write(
      `note: code scanning takes ${MOST_RESULTS} results, so the SARIF has the gravest of ${total}\n`,
    );
}

function whyEmpty({ errors }: Fleet): string {
  if (errors.length === 0)
    return "no harness was found in your home folder or in the agents' records; give a path, or a folder to search with --root";
  return `no harness could be graded: ${errors.map(causeOf).join('; ')}`;
}
