import { siteOf } from '../harness/site';
import type { Target } from '../harness/target';
import { InputError } from '../model/errors';
import type { Machine } from '../model/machine';
import { memoize } from '../model/memo';
import type { Report } from '../model/report';
import { redact } from '../redact';
import { examine, type ScanOptions, scan } from '../scan';
import { RegexRunner } from '../syntax/regex/runner';
import { type Inventory, inventoryOf } from './inventory';
import { keptFiles } from './kept-files';
import { type Snapshot, standingOf } from './snapshot';

export type Graded = { readonly report: Report } | { readonly failure: string };

interface CaptureOptions extends ScanOptions {
  /** Stands in for the plain scan. It must read through the machine that it is given. */
  readonly grade?: (machine: Machine) => Graded;
}

/** Scans a harness, and keeps what is needed to tell later what has changed. */
export function capture(
  machine: Machine,
  target: Target,
  { effective = false, grade }: CaptureOptions = {},
): { readonly graded: Graded; readonly snapshot: Snapshot } {
  const { files } = machine;
  const paths = new Set<string>();
  const read: typeof files.read = (path) => {
    paths.add(path);
    return files.read(path);
  };
  const watched = { ...machine, files: { read, stat: files.stat, list: files.list } };
  const graded = grade ? grade(watched) : gradePlainly(watched, target, effective);
  const inventory =
    'report' in graded ? takeInventory(watched, target, effective) : { settings: [], awaitsTrust: false };
  const isGone = target.project !== undefined && !files.stat(target.project);
  const snapshot: Snapshot = {
    agent: target.agent,
    standing: 'report' in graded ? standingOf(graded.report) : null,
    failure: 'failure' in graded ? { message: graded.failure, isGone } : null,
    ...inventory,
    files: keptFiles(machine, target, paths, namerFor(machine, target)),
  };
  return { graded, snapshot };
}

/** Names a file as the harness's report does. */
export function namerFor(machine: Machine, target: Target): (path: string) => string {
  const { shown } = siteOf(machine, target, true, new RegexRunner(machine.deadline));
  return memoize((path) => redact(shown(path), machine.home));
}

function gradePlainly(machine: Machine, target: Target, effective: boolean): Graded {
  try {
    return { report: scan(machine, target, { effective }) };
  } catch (error) {
    if (error instanceof InputError) return { failure: error.message };
    throw error;
  }
}

/** What a project asks for is worth reviewing before it is trusted, so its settings count either way. */
function takeInventory(machine: Machine, target: Target, effective: boolean): Inventory {
  return examine(machine, target, { effective }, (load) => {
    const asRecorded = load({});
    const { awaitsTrust } = asRecorded;
    return { awaitsTrust, settings: inventoryOf(awaitsTrust ? load({ trustProject: true }) : asRecorded) };
  });
}
