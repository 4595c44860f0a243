import type { Files } from '../model/files';
import type { RegexRunner } from '../syntax/regex/runner';

export interface Mac {
  /** Whether a package manager has installed this program. */
  hasAdded(program: string): boolean;
}

/** What a hook finds around it. */
export interface World {
  readonly files: Files;
  readonly regexes: RegexRunner;
  readonly home: string;
  readonly project: string;
  /** Left out where the project is the top of an ordinary checkout. */
  readonly repository?: { readonly root: string; readonly isWorktree: boolean };
  readonly branch: string;
  /** Files taken to exist, with contents that we do not know: the target of the call, the transcript. */
  readonly assumedFiles: readonly string[];
  /** Set where the hook is known to run on macOS. */
  readonly mac?: Mac;
  /** Whether a file that exists may be looked at. */
  reaches(realPath: string): boolean;
  /** Whether a file that is missing now might be there when the hook runs. */
  mightAppear(path: string): boolean;
}

/** Undefined in a worktree, where `.git` is a file. */
export function gitFolderOf({ project, repository }: World): string | undefined {
  return repository?.isWorktree ? undefined : `${repository?.root ?? project}/.git`;
}
