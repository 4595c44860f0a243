import { describe, expect, it } from 'vitest';
import { workplace } from './harness/target';
import type { Files } from './model/files';
import type { Machine } from './model/machine';
import { scan, tryCalls } from './scan';
import { HOME, machineWith, PROJECT } from './testing/machine';
import { type Vector, vectorsIn } from './testing/vectors';

const DRIVE = 'C:';

function withDrives(text: string): string {
  return text.replace(/\/(?:home\/dev|srv)\b/g, `${DRIVE}$&`);
}

/** The same files, as the engine sees them on Windows. */
function onDrive(machine: Machine): Machine {
  const posix = (path: string): string => (path.startsWith(`${DRIVE}/`) ? path.slice(DRIVE.length) : '/nowhere');
  const files: Files = {
    read(path) {
      const content = machine.files.read(posix(path));
      return content.kind === 'text' ? { ...content, text: withDrives(content.text) } : content;
    },
    list: (path) => machine.files.list(posix(path)),
    stat(path) {
      const stat = machine.files.stat(posix(path));
      return stat && { ...stat, realPath: DRIVE + stat.realPath };
    },
  };
  const moved = (folders: Machine['userFolders']): Machine['userFolders'] => ({
    'claude-code': DRIVE + folders['claude-code'],
    codex: DRIVE + folders.codex,
  });
  const { userFolders, managedFolders } = machine;
  return {
    ...machine,
    files,
    home: DRIVE + HOME,
    userFolders: moved(userFolders),
    managedFolders: moved(managedFolders),
  };
}

/** Rules spell a drive in their own way, and Windows has no such system folders. */
function isPortable({ files, calls }: Vector): boolean {
  return !/\/(?:etc|tmp)\b|["(]\/\/|\(\/home/.test(
    JSON.stringify([Object.values(files), calls.map(({ input }) => input)]),
  );
}

function verdicts(machine: Machine, project: string, { agent, calls }: Vector): object {
  const target = workplace(machine, { path: project, label: '.', agent });
  const decisions = tryCalls(machine, target, calls).map(({ decision }) => decision);
  if (decisions.includes('error')) return { decisions };
  const { threats, diagnostics } = scan(machine, target, { effective: true });
  return { decisions, threats: threats.map(({ outcome }) => outcome), faults: diagnostics.map(({ code }) => code) };
}

describe.each(['claude-code', 'codex', 'guards'])('with a drive letter in every path: %s', (name) => {
  it.each(vectorsIn(name).filter(isPortable))('$id is decided the same', (vector) => {
    const machine = machineWith(vector.files);
    expect(verdicts(onDrive(machine), DRIVE + PROJECT, JSON.parse(withDrives(JSON.stringify(vector))))).toEqual(
      verdicts(machine, PROJECT, vector),
    );
  });
});
