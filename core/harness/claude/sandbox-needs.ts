import { code, listOf } from '../../model/words';
import type { Site } from '../site';
import type { Settings } from './settings';

/** What the sandbox runs on Linux, each with the package that holds it. */
const PROGRAMS = { bwrap: 'bubblewrap', socat: 'socat' };

/** Why the sandbox cannot start on this machine, what follows, and the cure. A grade still takes it to work. */
export function obstacleToSandbox(settings: Settings, site: Site): string | undefined {
  const outcome = settings.whenOn('sandbox.failIfUnavailable') ? 'refuses to start' : 'runs every command unconfined';
  if (site.isOnWindows) return `Windows has none, so Claude Code ${outcome}. Run it in WSL 2`;
  const isNamedByAdministrator = (program: string): boolean =>
    settings.all(`sandbox.${program}Path`).some(({ layer }) => layer === 'managed');
  const missing = Object.entries(PROGRAMS).filter(
    ([program]) => !isNamedByAdministrator(program) && site.lacks(program),
  );
  if (missing.length === 0) return undefined;
  const [programs, packages] = [missing.map(([program]) => code(program)), missing.map(([, name]) => name)];
  return `this machine lacks ${listOf(programs)}, so Claude Code ${outcome}. Install ${listOf(packages)}`;
}
