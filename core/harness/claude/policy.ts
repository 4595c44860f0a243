import type { Location } from '../../model/location';
import type { MODES } from '../../model/machine';
import { isInside } from '../../model/paths';
import type { Site } from '../site';
import type { Rules } from './rules';
import type { Sandbox } from './sandbox';

export type ModeName = (typeof MODES)['claude-code'][number];

export interface Mode {
  readonly name: ModeName;
  /** Undefined where nothing sets it. */
  readonly at: Location | undefined;
  /** Whether calls that would prompt go to the auto-mode classifier instead. */
  readonly classifies: boolean;
}

/** All that the settings say about tool calls, hooks apart. Each switch is the line that turns it on. */
export interface Policy {
  readonly site: Site;
  readonly mode: Mode;
  readonly rules: Rules;
  readonly workingDirectories: readonly string[];
  readonly sandbox: Sandbox | undefined;
  readonly blocksOutsideReads: Location | undefined;
  readonly blocksOutsideWrites: Location | undefined;
  readonly deniesPrompts: Location | undefined;
  readonly classifiesAllShell: boolean;
  readonly disabledServers: ReadonlyMap<string, Location>;
  /** A path together with what it links to. Grading follows no links, so that it does not depend on the machine. */
  aliasesOf(path: string): readonly string[];
}

export function isWorkingPath({ workingDirectories, aliasesOf }: Policy, path: string): boolean {
  return aliasesOf(path).every((alias) => workingDirectories.some((folder) => isInside(alias, folder)));
}

export function acceptsEdits({ mode }: Policy): boolean {
  return mode.name === 'acceptEdits' || mode.name === 'auto';
}
