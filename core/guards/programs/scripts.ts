import { memoize } from '../../model/memo';
import { Source } from '../../syntax/source';
import { Disk } from '../disk';
import type { Process } from '../process';
import type { Run } from '../run';
import { DOWNLOADED, hasWildHole, type Status, UnknownStatus, withEllipses } from '../unknown';

type Place = Pick<Process, 'run' | 'cwd'>;

const IN_HARNESS = /(?<=\/)\.(?:claude|codex)\/.+/;
const CACHED_SOURCES = 300;
const sourcesOf = memoize((text) => memoize((path) => new Source(path, text)), CACHED_SOURCES);

/** Shares one line index among all runs of a script. */
export function sourceOf(path: string, text: string): Source {
  return sourcesOf(text)(path);
}

/** The script that a command names. Undefined, and reported, if it is missing. */
export function loadScript({ run, cwd }: Place, name: string): Source | undefined {
  const path = Disk.resolve(cwd, name);
  // What a hook's own command names must be there now; what a script calls may belong to a later state of the project.
  const text = run.disk.presence(path, run.scriptDepth === 0) === 'missing' ? undefined : run.disk.peek(path);
  if (text !== undefined) {
    run.scripts.add(path);
    return sourceOf(path, text);
  }
  const shown = withEllipses(name.replace(`${run.world.project}/`, ''));
  const message = `The script \`${shown}\` does not exist. ${cureForMissing(run, name, path)}`;
  if (run.scriptDepth === 0) run.fault('hook-script-missing', message);
  else run.faultIfCertain('hook-script-missing', message);
  return undefined;
}

/** Shared projects often name their scripts by the author's own path, and dotfile repositories by the home folder. */
function cureForMissing({ world, disk }: Run, name: string, path: string): string {
  if (/[~$]/.test(name)) return 'Nothing expands `~` or `$` where it is written this way.';
  const inHarness = IN_HARNESS.exec(path)?.[0];
  if (!inHarness || disk.presence(`${world.project}/${inHarness}`, true) !== 'file')
    return 'Restore the file, or correct the path.';
  const cure = `The project has \`${inHarness}\`, so name that one.`;
  return path === `${world.home}/${inHarness}`
    ? `${cure} If this is a copy of a user harness, scan it with --scope user.`
    : cure;
}

export const kindOfText = memoize(
  (text): 'code' | 'binary' | 'unknown' => (text.includes('\0') ? 'binary' : hasWildHole(text) ? 'unknown' : 'code'),
  CACHED_SOURCES,
);

/** Whether code can be evaluated. If not, the run is clouded, and downloaded code is noted. */
export function isKnownCode(run: Run, text: string): boolean {
  const kind = kindOfText(text);
  if (kind === 'binary') run.giveUp('it runs a binary file');
  if (kind === 'code') return true;
  if (run.trace(text).includes(DOWNLOADED)) run.record({ kind: 'run-download' });
  run.cloud(`it runs ${run.doubtAbout(text).reason}`);
  return false;
}

export function runScript({ run }: Place, script: Source, work: () => Status): Status {
  if (!isKnownCode(run, script.text)) return new UnknownStatus(script.text);
  run.scriptDepth += 1;
  try {
    return run.within(script, work);
  } finally {
    run.scriptDepth -= 1;
  }
}
