import { existsSync, lstatSync, readlinkSync } from 'node:fs';
import { InputError } from '../../core/model/errors';
import { isInside } from '../../core/model/paths';
import { type Launch, run } from './process';
import { findProgram, type Mount } from './programs';

/** Installed software, and nothing that a person writes. */
const SYSTEM = [
  ...['bin', 'sbin', 'lib', 'lib32', 'lib64'].flatMap((name) => [`/usr/${name}`, `/${name}`]),
  ...['/usr/libexec', '/usr/share', '/usr/local/bin', '/usr/local/lib', '/usr/local/libexec', '/usr/local/share'],
  ...['/etc/alternatives', '/etc/ld.so.cache', '/nix/store'],
];
const USER_ID = '1000';

const INSTALL = 'Install it with "apt install bubblewrap", "dnf install bubblewrap" or "pacman -S bubblewrap"';
const NEVER_BARE = 'verify never runs an agent or its hooks without that isolation.';

interface Enclosure {
  /** Read-only. */
  readonly mounts: readonly Mount[];
  /** The user's folders. One that lies among the installed software is covered. */
  readonly hidden: readonly string[];
}

export type Enclose = (enclosure: Enclosure, command: readonly string[]) => Launch;

/**
 * How to run a command with no network, no other process, and an empty file system in memory that holds only the
 * installed software. Throws `InputError` where this machine cannot.
 */
export async function requireIsolation(env: NodeJS.ProcessEnv): Promise<Enclose> {
  if (process.platform !== 'linux')
    throw new InputError(
      `verify needs Linux and bubblewrap: use WSL 2, a container or a virtual machine. ${NEVER_BARE}`,
    );
  const bwrap = findProgram('bwrap', env);
  if (!bwrap)
    throw new InputError(`verify needs bubblewrap, and there is no bwrap on the PATH. ${INSTALL}. ${NEVER_BARE}`);
  const enclose: Enclose = (enclosure, command) => ({
    command: bwrap,
    args: argumentsFor(enclosure, command),
    env: {},
  });
  const trial = await run({ ...enclose({ mounts: [], hidden: [] }, ['/bin/sh', '-c', ':']), timeoutMs: 60_000 });
  if (trial.code !== 0)
    throw new InputError(
      `bubblewrap cannot isolate a program here (${trial.stderr.trim() || `it ended with ${trial.code ?? trial.signal}`}). Allow unprivileged user namespaces; in a container, allow it to make namespaces. ${NEVER_BARE}`,
    );
  return enclose;
}

function argumentsFor({ mounts, hidden }: Enclosure, command: readonly string[]): string[] {
  const system = SYSTEM.filter((path) => existsSync(path));
  return [
    // Unlike `--unshare-all`, these fail where a namespace cannot be had.
    ...['user', 'ipc', 'pid', 'net', 'uts'].map((kind) => `--unshare-${kind}`),
    ...['--uid', USER_ID, '--gid', USER_ID, '--cap-drop', 'ALL', '--hostname', 'witness'],
    ...['--die-with-parent', '--new-session', '--proc', '/proc', '--dev', '/dev', '--dir', '/tmp', '--chdir', '/'],
    ...system.flatMap((path) =>
      lstatSync(path).isSymbolicLink() ? ['--symlink', readlinkSync(path), path] : ['--ro-bind', path, path],
    ),
    ...hidden
      .filter((path) => existsSync(path) && system.some((folder) => isInside(path, folder)))
      .flatMap((path) => ['--tmpfs', path]),
    ...mounts.flatMap(({ from, at }) => ['--ro-bind', from, at]),
    '--',
    ...command,
  ];
}
