import { type Hardening, type HardenOptions, harden } from '../fix/harden';
import { requireTargets } from '../harness/target';
import { machineWith } from './machine';
import { executable, type Tree } from './memory-files';

/** Hardens the harness at `path`. `tree` is the machine afterwards. */
export function hardenAt(tree: Tree, path: string, options?: HardenOptions): Hardening & { tree: Tree } {
  const machine = machineWith(tree);
  const hardening = harden(machine, requireTargets(machine, { path, label: path })[0], options);
  const changed = Array.from(hardening.changes, ([file, text]) => [
    file,
    machine.files.stat(file)?.executable ? executable(text) : text,
  ]);
  return { ...hardening, tree: { ...tree, ...Object.fromEntries(changed) } };
}

/** As `hardenAt`, for files relative to a folder of their own, as `scanHarness` takes them. */
export function hardenHarness(files: Tree, options?: HardenOptions): Hardening & { files: Tree } {
  const placed = Object.entries(files).map(([name, spec]) => [`/dotfiles/${name}`, spec]);
  const hardening = hardenAt(Object.fromEntries(placed), '/dotfiles', options);
  const named = Object.entries(hardening.tree).map(([path, spec]) => [path.slice('/dotfiles/'.length), spec]);
  return { ...hardening, files: Object.fromEntries(named) };
}
