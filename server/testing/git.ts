import { execFileSync } from 'node:child_process';
import { devNull } from 'node:os';
import { writeTree } from '../demo/demo';
import type { FileTree } from '../demo/scripts';

export interface TestRepository {
  git(...args: string[]): string;
  /** Commits everything, a day later than the commit before unless given a date. Returns the hash. */
  commit(subject: string, tree: FileTree, date?: Date): string;
}

export function testRepository(root: string): TestRepository {
  let day = 0;
  let date = new Date(0);
  const git = (...args: string[]): string =>
    execFileSync('git', ['-c', 'user.name=Test Author', '-c', 'user.email=author@example.com', ...args], {
      cwd: root,
      encoding: 'utf8',
      stdio: 'pipe',
      env: {
        PATH: process.env.PATH,
        GIT_CONFIG_GLOBAL: devNull,
        GIT_CONFIG_NOSYSTEM: '1',
        GIT_AUTHOR_DATE: `@${Math.floor(date.getTime() / 1000)} +0000`,
        GIT_COMMITTER_DATE: `@${Math.floor(date.getTime() / 1000)} +0000`,
      },
    }).trim();
  writeTree(root, { 'README.md': 'A project.\n' });
  git('init', '--initial-branch=main');
  return {
    git,
    commit(subject, tree, when) {
      date = when ?? new Date(Date.UTC(2024, 0, ++day));
      writeTree(root, tree);
      git('add', '--all');
      git('commit', '--allow-empty', '--message', subject);
      return git('rev-parse', 'HEAD');
    },
  };
}
