import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'pathe';
import { onTestFinished } from 'vitest';
import type { Machine } from '../../core/model/machine';
import { writeTree } from '../demo/demo';
import type { FileTree } from '../demo/scripts';
import { thisMachine } from '../files/machine';

export interface TestHome {
  readonly machine: Machine;
  /** The absolute form of a path given from the home folder. One that starts with `../` lies beside it. */
  at(path: string): string;
  write(tree: FileTree): void;
  link(path: string, target: string): void;
}

/** A home folder on disk that lasts for one test. */
export function testHome(tree: FileTree = {}): TestHome {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'harness-scorecard-test-')));
  const home = join(folder, 'home');
  const at = (path: string): string => join(home, path);
  mkdirSync(home);
  writeTree(home, tree);
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return {
    machine: thisMachine({ HOME: home, HARNESS_SCORECARD_SYSTEM_ROOT: join(folder, 'system') }),
    at,
    write: (more) => writeTree(home, more),
    link(path, target) {
      mkdirSync(dirname(at(path)), { recursive: true });
      symlinkSync(at(target), at(path));
    },
  };
}

/** File modes do not bind the superuser. */
export const IS_ROOT = process.getuid?.() === 0;
