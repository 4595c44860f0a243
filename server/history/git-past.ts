import { changesBetween, exposuresOf, identityOf } from '../../core/drift/changes';
import { differingFiles, isSound, type Snapshot } from '../../core/drift/snapshot';
import { LAYOUTS } from '../../core/harness/layouts';
import type { Target } from '../../core/harness/target';
import type { Change, Commit } from '../../core/model/drift';
import type { Machine } from '../../core/model/machine';
import { absolutePath, below } from '../../core/model/paths';
import { POLICY_FILE } from '../../core/model/policy';
import { words } from '../../core/model/words';
import { redact } from '../../core/redact';
import { commitsOf, GitError, headOf, type LoggedCommit, type Repository, repositoryRootOf } from '../files/git';
import type { Revision } from './jobs';
import { type Packed, unpack } from './packing';
import { ownChanges } from './record';

const MOST_COMMITS = 50;
const MOST_PATHS = 200;
const LONGEST_TEXT = 200;
/** What a harness's folder may hold, or have held. The folder as a whole may also hold logs that change daily. */
const PARTS = words(
  'settings.json settings.local.json config.toml hooks.json CLAUDE.md AGENTS.md hooks rules agents skills commands',
);

export interface GradedCommit {
  readonly commit: Commit;
  readonly committedAt: number;
  readonly packed: Packed;
  /** The earlier entry that `changes` start from. */
  readonly parent: string | undefined;
  readonly changes: readonly Change[];
  readonly files: readonly string[];
}

export interface GitPast {
  readonly head: string;
  /** Each after its parents. */
  readonly commits: readonly GradedCommit[];
  /** What could not be had. */
  readonly notice: string | null;
}

interface PastRequest {
  readonly machine: Machine;
  readonly target: Target;
  readonly repository: Repository;
  /** The harness as it is now, which tells where its scripts are. */
  readonly current: Snapshot;
  /** The commit up to which the repository has already been read. */
  readonly after: string | undefined;
  readonly signal: AbortSignal;
  grade(revision: Revision): Promise<Packed | undefined>;
}

/** The repository that holds the harness's main file, wherever links lead. */
export function repositoryOf({ files, home }: Machine, { agent, folder, project }: Target): Repository | undefined {
  const places = [`${folder}/${LAYOUTS[agent].mainFile}`, folder, ...(project === undefined ? [] : [project])];
  const [real] = places.flatMap((place) => files.stat(place)?.realPath ?? []);
  const root = real === undefined ? undefined : repositoryRootOf(files, real);
  return root === undefined ? undefined : { root, home };
}

/** A path from the repository's root. It need not exist any more. */
export function pathInRepository({ files }: Machine, { root }: Repository, path: string): string | undefined {
  const real = (at: string): string => {
    const cut = at.lastIndexOf('/');
    return files.stat(at)?.realPath ?? (cut > 0 ? real(at.slice(0, cut)) + at.slice(cut) : at);
  };
  return below(real(path), root) || undefined;
}

/** Grades the commits that touched a harness. Undefined where there is nothing new. Throws `GitError`. */
export async function readGitPast(request: PastRequest): Promise<GitPast | undefined> {
  const { machine, repository, after, signal } = request;
  const head = await headOf(repository, signal);
  const paths = pathsOf(request);
  if (!head || head.hash === after || paths.length === 0) return undefined;
  const walk = { head: head.hash, paths, most: MOST_COMMITS + 1, after, signal };
  const { commits, problem } = await commitsOf(repository, walk);
  if (problem !== undefined && commits.length === 0) throw new GitError(`git could not list its commits: ${problem}`);

  const graded = new Map<string, GradedCommit>();
  const lastSound = new Map<string, Packed | undefined>();
  const gradeAt = (commit: string | null, time: number): Promise<Packed | undefined> =>
    request.grade({ root: repository.root, commit, head: head.hash, day: new Date(time).toISOString().slice(0, 10) });
  const isCutShort = commits.length > MOST_COMMITS;
  for (const logged of commits.toReversed()) {
    const packed = await gradeAt(logged.hash, logged.committedAt);
    if (!packed) continue;
    const [parent = null] = logged.parents;
    const listed = graded.get(parent ?? '');
    // A first commit is news only for what it exposes, and in a shallow clone it only seems to be the first.
    const isComparable =
      parent === null ? !head.isShallow && exposuresOf(unpack(packed).settings).length > 0 : !isCutShort;
    const earlier = listed?.packed ?? (isComparable ? await gradeAt(parent, logged.committedAt) : undefined);
    const sound = lastSound.get(parent ?? '');
    const { changes, files } = earlier ? differences(earlier, packed, sound) : { changes: [], files: [] };
    lastSound.set(logged.hash, packed.isSound ? packed : sound);
    graded.set(logged.hash, {
      commit: published(logged, machine.home),
      committedAt: logged.committedAt,
      packed,
      parent: listed?.commit.hash,
      changes: newsIn(logged, changes, graded),
      files,
    });
  }
  const notices = [
    graded.size < commits.length && 'the clone lacks the files of some commits, which are left out; nothing is fetched',
    head.isShallow && !isCutShort && 'the clone is shallow, so earlier commits are missing',
    problem !== undefined && `git stopped listing its commits: ${problem}`,
    isCutShort && `only the last ${MOST_COMMITS} commits that touched the harness were graded`,
  ];
  return { head: head.hash, commits: [...graded.values()], notice: notices.find((text) => text !== false) ?? null };
}

/** What the harness's own files account for between two states. */
export function differences(
  from: Packed | Snapshot,
  to: Packed | Snapshot,
  sound?: Packed,
): Pick<GradedCommit, 'changes' | 'files'> {
  const [old, next] = [opened(from), opened(to)];
  const pairs = differingFiles(old, next);
  const changes = changesBetween(old, next, sound && !isSound(old) ? unpack(sound) : undefined);
  return { changes: ownChanges(changes, pairs, [old, next]), files: pairs.map(({ file }) => file) };
}

function opened(state: Packed | Snapshot): Snapshot {
  return 'blobs' in state ? unpack(state) : state;
}

function newsIn(
  { parents }: LoggedCommit,
  changes: readonly Change[],
  earlier: ReadonlyMap<string, GradedCommit>,
): Change[] {
  if (parents.length === 0) return changes.filter(({ kind }) => kind === 'startup' || kind === 'secret');
  if (parents.length === 1) return [...changes];
  // A merge repeats what the commits of its branch did.
  const told = new Set([...earlier.values()].flatMap((commit) => commit.changes.map(identityOf)));
  return changes.filter((change) => !told.has(identityOf(change)));
}

function published({ hash, author, date, subject }: LoggedCommit, home: string): Commit {
  const shown = (text: string): string => redact(text, home).slice(0, LONGEST_TEXT);
  return { hash, author: shown(author), date, subject: shown(subject) };
}

function pathsOf({ machine, target, repository, current }: PastRequest): string[] {
  const { agent, folder, project } = target;
  const used = current.files.filter(({ isInherited, role }) => !isInherited && role !== 'document');
  const paths = [
    ...PARTS.map((name) => `${folder}/${name}`),
    ...(project === undefined ? [] : LAYOUTS[agent].projectFiles.map((name) => `${project}/${name}`)),
    ...[folder, project ?? folder].map((place) => `${place}/${POLICY_FILE}`),
    ...used.map(({ file }) => absolutePath(file, '/', machine.home)),
  ];
  return [...new Set(paths.flatMap((path) => pathInRepository(machine, repository, path) ?? []))].slice(0, MOST_PATHS);
}
