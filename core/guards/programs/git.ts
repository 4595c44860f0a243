import { isInside } from '../../model/paths';
import { Disk } from '../disk';
import type { Process } from '../process';
import { isUncertain, type Status } from '../unknown';
import { gitFolderOf } from '../world';
import { runUnmodelled } from './unmodelled';

/** Answers the questions that the assumed world settles: where the repository is, and on which branch. */
export function git(process: Process): Status {
  const { world } = process.run;
  const { branch } = world;
  const root = world.repository?.root ?? world.project;
  const inFolder = process.argv[1] === '-C';
  const folder = inFolder ? Disk.resolve(process.cwd, process.argv[2] ?? '') : process.cwd;
  const question = process.argv
    .slice(inFolder ? 3 : 1)
    .filter((argument) => argument !== '-q' && argument !== '--quiet');
  const gitFolder = gitFolderOf(world) && (folder === root ? '.git' : `${root}/.git`);
  const answers: Readonly<Record<string, string | undefined>> = {
    'rev-parse --show-toplevel': root,
    'rev-parse --is-inside-work-tree': 'true',
    'rev-parse --git-dir': gitFolder,
    'rev-parse --git-common-dir': gitFolder,
    'rev-parse --abbrev-ref HEAD': branch,
    'branch --show-current': branch,
    'symbolic-ref --short HEAD': branch,
    'symbolic-ref HEAD': `refs/heads/${branch}`,
  };
  const key = question.join(' ');
  const answer = Object.hasOwn(answers, key) ? answers[key] : undefined;
  const isInRepository = isInside(folder, root) && (!inFolder || process.run.disk.presence(folder) === 'directory');
  if (answer === undefined || isUncertain(folder) || !isInRepository) return runUnmodelled(process);
  process.stdout.write(`${answer}\n`);
  return 0;
}
