import { code, listOf } from '../../model/words';
import type { Loader } from '../loader';
import type { Settings } from './settings';

/** What the sandbox runs on Linux, each with the package that holds it. */
const PROGRAMS = { bwrap: 'bubblewrap', socat: 'socat' };

/** A grade is of the harness, and takes its sandbox to work. This tells its owner where it does not. */
export function warnOfUnavailableSandbox({ site, caveats }: Loader, settings: Settings): void {
  const isNamedByAdministrator = (program: string): boolean =>
    settings.all(`sandbox.${program}Path`).some(({ layer }) => layer === 'managed');
  const missing = Object.entries(PROGRAMS).filter(
    ([program]) => !isNamedByAdministrator(program) && site.lacks(program),
  );
  if (missing.length === 0 && !site.isOnWindows) return;
  const [cause, cure] = site.isOnWindows
    ? ['Windows has none', 'Run Claude Code in WSL 2']
    : [
        `this machine lacks ${listOf(missing.map(([program]) => code(program)))}`,
        `Install ${listOf(missing.map(([, name]) => name))}`,
      ];
  const outcome = settings.whenOn('sandbox.failIfUnavailable') ? 'refuses to start' : 'runs every command unconfined';
  caveats.unshift(`The grade counts a sandbox that cannot start: ${cause}, so Claude Code ${outcome}. ${cure}.`);
}
