import * as fs from 'node:fs';
import { dirname, join, resolve } from 'pathe';
import { extentOf } from '../../core/fix/harden';
import { type Changes, overlay } from '../../core/fix/overlay';
import { isCredentialFile } from '../../core/harness/site-files';
import type { Target } from '../../core/harness/target';
import { InputError } from '../../core/model/errors';
import { type Files, realPathOf } from '../../core/model/files';
import type { Machine } from '../../core/model/machine';
import { below } from '../../core/model/paths';
import { POLICY_FILE } from '../../core/model/policy';
import { scan } from '../../core/scan';
import { requestFor } from '../files/machine';
import { makeFolder } from '../files/make-folder';
import { writing } from '../files/write-errors';

export const PRIVATE_FILE = 0o600;
const PRIVATE_PROGRAM = 0o700;
/** Copied whole, since a scan does not open every file that these need. */
const CONFIG_FOLDERS = ['hooks', 'scripts', 'rules', 'agents', 'skills', 'commands', 'prompts', 'output-styles'];
const DEEPEST = 8;
/** Sign-in state, transcripts, logs and what a package manager can bring back. */
const LEFT_OUT = /\/(?:\.claude\.json[^/]*|[^/]*\.(?:jsonl|log)|logs|node_modules|__pycache__|\.venv|\.git)(?:\/|$)/;
const MOST_LINKS = 40;

/** Where a write to this path would land, even through a link to nothing. */
export function destinationOf(typed: string, machine: Machine): string {
  let path = realPathOf(machine.files, requestFor(typed, machine).path);
  for (let links = 0; links < MOST_LINKS; links++) {
    try {
      path = realPathOf(machine.files, resolve(dirname(path), fs.readlinkSync(path)));
    } catch {
      break;
    }
  }
  return path;
}

export function requireEmpty(typed: string, machine: Machine): void {
  const folder = destinationOf(typed, machine);
  const kind = machine.files.stat(folder)?.kind;
  if (kind && (kind !== 'directory' || machine.files.list(folder).length > 0))
    throw new InputError(`${typed} exists and is not an empty folder. Give a new one, so that nothing is overwritten.`);
}

/** Writes the harness's config files, with the changes, where only their owner can read them. */
export function writeCopy(typed: string, machine: Machine, target: Target, changes: Changes): void {
  const [folder, extent] = [destinationOf(typed, machine), extentOf(machine, target)];
  const files = overlay(machine.files, changes);
  writing(typed, () => {
    makeFolder(folder, PRIVATE_PROGRAM);
    fs.chmodSync(folder, PRIVATE_PROGRAM);
    for (const path of configFiles({ ...machine, files }, target)) {
      const [name, stat] = [below(path, extent), files.stat(path)];
      if (!name || stat?.kind !== 'file' || LEFT_OUT.test(`/${name}`) || [path, stat.realPath].some(isCredentialFile))
        continue;
      const copy = join(folder, name);
      makeFolder(dirname(copy), PRIVATE_PROGRAM);
      const mode = stat.executable ? PRIVATE_PROGRAM : PRIVATE_FILE;
      fs.writeFileSync(copy, changes.get(stat.realPath) ?? fs.readFileSync(path), { flag: 'wx', mode });
    }
  });
}

/** What a scan reads, and the rest of the folders that hold config. */
function configFiles(machine: Machine, target: Target): Set<string> {
  const { files } = machine;
  const paths = new Set([target.folder, target.path].map((folder) => join(folder, POLICY_FILE)));
  const read: Files['read'] = (path) => {
    paths.add(path);
    return files.read(path);
  };
  scan({ ...machine, files: { ...files, read } }, target, { policy: false });
  const walk = (path: string, depth: number): void => {
    paths.add(path);
    if (depth > 0 && !LEFT_OUT.test(path.slice(target.folder.length)))
      for (const name of files.list(path)) walk(`${path}/${name}`, depth - 1);
  };
  for (const name of CONFIG_FOLDERS) walk(`${target.folder}/${name}`, DEEPEST);
  return paths;
}
