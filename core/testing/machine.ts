import { deadline } from '../../server/files/deadline';
import { parseCall } from '../harness/calls';
import { requireTargets, workplace } from '../harness/target';
import type { Answer } from '../model/decision';
import type { Agent, Machine } from '../model/machine';
import type { CheckResult, Report } from '../model/report';
import { scan, tryCalls } from '../scan';
import { memoryFiles, type Tree } from './memory-files';

export const HOME = '/home/dev';
export const PROJECT = '/srv/app';
const TODAY = '2026-06-15';

/** A machine in memory. A path may start with `~/`; a relative one lies in the project. */
export function machineWith(tree: Tree): Machine & { readonly files: ReturnType<typeof memoryFiles> } {
  const placed = Object.entries(tree).map(([path, spec]) => [
    path.startsWith('/') ? path : path.startsWith('~/') ? HOME + path.slice(1) : `${PROJECT}/${path}`,
    spec,
  ]);
  return {
    files: memoryFiles(Object.fromEntries(placed)),
    home: HOME,
    userFolders: { 'claude-code': `${HOME}/.claude`, codex: `${HOME}/.codex` },
    managedFolders: { 'claude-code': '/etc/claude-code', codex: '/etc/codex' },
    deadline,
    today: () => TODAY,
  };
}

export function scanAt(tree: Tree, path: string, effective = false): Report {
  const machine = machineWith(tree);
  return scan(machine, requireTargets(machine, { path, label: path })[0], { effective });
}

/** Grades a user harness kept in a folder of its own, so that trust is assumed. Paths are relative to that folder. */
export function scanHarness(files: Tree): Report {
  return scanAt(
    Object.fromEntries(Object.entries(files).map(([name, spec]) => [`/dotfiles/${name}`, spec])),
    '/dotfiles',
  );
}

export function tryIn(tree: Tree, call: string, agent: Agent = 'claude-code'): Answer {
  const machine = machineWith(tree);
  const [answer] = tryCalls(machine, workplace(machine, { path: PROJECT, label: PROJECT, agent }), [parseCall(call)]);
  if (!answer) throw new Error('no answer');
  return answer;
}

export function checkOf(report: Report, id: string): CheckResult {
  const check = report.dimensions.flatMap((dimension) => dimension.checks).find((candidate) => candidate.id === id);
  if (!check) throw new Error(`the report has no ${id}`);
  return check;
}
