import { InputError } from '../../core/model/errors';
import type { Machine } from '../../core/model/machine';
import { requestFor } from '../files/machine';
import { defaultDataFolder, PreferenceStore } from '../store/preferences';

/** The absolute path of each `--root`. */
export function rootsFrom(typed: readonly string[] | undefined, machine: Machine): string[] {
  return (typed ?? []).map((root) => {
    const { path, label } = requestFor(root, machine);
    if (machine.files.stat(path)?.kind !== 'directory') throw new InputError(`--root ${label} is not a folder`);
    return path;
  });
}

/** The preferences in `--data-dir`, or in the usual place. */
export function storeAt(typed: string | undefined, machine: Machine, env: NodeJS.ProcessEnv): PreferenceStore {
  if (typed === undefined) return new PreferenceStore(defaultDataFolder(machine.home, env));
  const { path, label } = requestFor(typed, machine);
  const kind = machine.files.stat(path)?.kind;
  if (kind && kind !== 'directory') throw new InputError(`--data-dir ${label} is not a folder`);
  return new PreferenceStore(path);
}
