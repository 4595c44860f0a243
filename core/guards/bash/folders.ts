import { Disk } from '../disk';
import { complain } from '../process';
import type { Status } from '../unknown';
import { setVariable } from './assignments';
import type { Shell } from './shell';
import { scalarOf } from './variables';

export function changeDirectory(shell: Shell, args: readonly string[]): Status {
  const [given = shell.run.world.home, extra] = args.filter((argument) => !/^-[-LP]$/.test(argument));
  if (extra !== undefined) return shell.failSpecially();
  const target = given === '-' ? scalarOf(shell.variables.get('OLDPWD')) : given;
  if (target === undefined) return complain(shell);
  const path = Disk.resolve(shell.cwd, target);
  if (!shell.run.disk.exists(path, 'directory', true)) return complain(shell);
  setVariable(shell, 'OLDPWD', shell.cwd);
  setVariable(shell, 'PWD', path);
  shell.cwd = path;
  if (given === '-') shell.stdout.write(`${path}\n`);
  return 0;
}

export function pushDirectory(shell: Shell, args: readonly string[]): Status {
  shell.needsBash('`pushd`');
  if (args.length !== 1) shell.run.unsupported('this form of `pushd`');
  return moveWithStack(shell, args, [...(shell.folders ?? []), shell.cwd]);
}

export function popDirectory(shell: Shell): Status {
  const { folders = [] } = shell;
  return folders.length === 0 ? complain(shell) : moveWithStack(shell, folders.slice(-1), folders.slice(0, -1));
}

function moveWithStack(shell: Shell, args: readonly string[], folders: readonly string[]): Status {
  if (changeDirectory(shell, args) !== 0) return 1;
  shell.folders = folders;
  shell.stdout.write(`${shell.run.unknownWord('the directory stack')}\n`);
  return 0;
}
