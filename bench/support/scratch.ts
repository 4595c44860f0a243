import { mkdirSync, mkdtempSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { resolve } from 'node:path';

/** `HARNESS_SCORECARD_CLI` names another build. */
export const CLI = resolve(process.env.HARNESS_SCORECARD_CLI ?? 'dist/cli/main.js');

export interface Scratch {
  readonly folder: string;
  readonly home: string;
  /** Nothing else is passed on: `NODE_EXTRA_CA_CERTS` alone can triple the time that Node takes to start. */
  readonly env: NodeJS.ProcessEnv;
}

/** A throwaway machine, removed when the benchmark ends. */
export function scratchMachine(): Scratch {
  const folder = realpathSync(mkdtempSync(`${tmpdir()}/harness-scorecard-bench-`));
  const home = `${folder}/home`;
  mkdirSync(home);
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));
  return { folder, home, env: { HOME: home, HARNESS_SCORECARD_SYSTEM_ROOT: `${folder}/system` } };
}

/** As an editor does. */
export function save(file: string, text: string): void {
  writeFileSync(`${file}.draft`, text);
  renameSync(`${file}.draft`, file);
}

/** Puts the projects on Claude Code's record, as trusted. */
export function trust({ home }: Scratch, paths: readonly string[]): void {
  const projects = Object.fromEntries(paths.map((path) => [path, { hasTrustDialogAccepted: true, lastCost: 1 }]));
  save(`${home}/.claude.json`, JSON.stringify({ numStartups: 1, projects }));
}
