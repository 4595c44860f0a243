import type { Files } from '../model/files';
import type { Machine } from '../model/machine';

/** Where an agent keeps a harness. Kept apart from its adapter, so that finding harnesses loads little. */
export interface Layout {
  readonly folderName: string;
  readonly mainFile: string;
  /** Files that mark a folder as holding this agent's config directly. */
  readonly configFiles: readonly string[];
  /** Files at a project's root that the agent reads. */
  readonly projectFiles: readonly string[];
  holdsConfig(files: Files, folder: string): boolean;
  /** The folders that the agent has on record as projects. They may be gone. */
  recordedProjects(machine: Machine): string[];
}
