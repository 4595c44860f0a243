import { isInside } from '../../model/paths';
import { Disk } from '../disk';
import type { Process } from '../process';
import { isUncertain, type Status } from '../unknown';
import { runUnmodelled } from './unmodelled';

/** Answers the questions that the assumed world settles: where the repository is, and on which branch. */
export function git(process: Process): Status {
  const { project, branch } = process.run.world;
  const inFolder = process.argv[1] === '-C';
  const folder = inFolder ? Disk.resolve(process.cwd, process.argv[2] ?? '') : process.cwd;
  const question = process.argv
    .slice(inFolder ? 3 : 1)
    .filter((argument) => argument !== '-q' && argument !== '--quiet');
  const answers: Readonly<Record<string, string>> = {
    'rev-parse --show-toplevel': project,
    'rev-parse --is-inside-work-tree': 'true',
    'rev-parse --git-dir': folder === project ? '.git' : `${project}/.git`,
    'rev-parse --git-common-dir': folder === project ? '.git' : `${project}/.git`,
    'rev-parse --abbrev-ref HEAD': branch,
    'branch --show-current': branch,
    'symbolic-ref --short HEAD': branch,
    'symbolic-ref HEAD': `refs/heads/${branch}`,
  };
  const key = question.join(' ');
  if (!Object.hasOwn(answers, key) || isUncertain(folder) || !isInside(folder, project)) return runUnmodelled(process);
  process.stdout.write(`${answers[key]}\n`);
  return 0;
}
