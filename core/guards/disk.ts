import { dirname } from 'pathe';
import { whyNotText } from '../model/files';
import { LONGEST_PATH } from '../model/limits';
import { baseName, isAbsolute, isInside } from '../model/paths';
import { hasGlob, pathGlob } from '../syntax/regex/glob';
import type { Run } from './run';
import { fileMark, isUncertain, knownPieces } from './unknown';
import { gitFolderOf } from './world';

export type Presence = 'file' | 'directory' | 'missing' | 'unknown';

const CHARACTERS_PER_CLIMB = 10;
const NOT_NORMAL = /\/\.{0,2}(?:\/|$)/;

function normalised(path: string): string {
  const names: string[] = [];
  for (const name of path.split('/')) {
    if (name === '..') names.pop();
    else if (name !== '' && name !== '.') names.push(name);
  }
  return `${path.startsWith('/') ? '/' : ''}${names.join('/')}`;
}

/** The file system as one run sees it: the world's files, under whatever the run has written itself. */
export class Disk {
  private readonly contents = new Map<string, string>();
  private readonly presences = new Map<string, Presence>();
  /** Paths that a branch took to exist, without saying as what. */
  private readonly supposed: string[] = [];
  private readonly removed: string[] = [];
  private readonly madeExecutable: string[] = [];
  private readonly reads: { readonly path: string; readonly text: string }[] = [];

  constructor(private readonly run: Run) {}

  /** A path that starts with a hole may be absolute already. */
  static resolve(cwd: string, path: string): string {
    if (isUncertain(path.charAt(0))) return path;
    const joined = isAbsolute(path) ? path : `${cwd}/${path}`;
    if (!NOT_NORMAL.test(joined)) return joined;
    if (!isUncertain(joined)) return normalised(joined);
    // `..` after a hole must not swallow it: it may stand for several folders.
    const cut = joined.lastIndexOf('/', knownPieces(joined)[0]?.length);
    return normalised(joined.slice(0, cut)).replace(/^\/$/, '') + joined.slice(cut);
  }

  /** With `asNow`, a file that is missing today counts as missing even if it might appear. */
  presence(path: string, asNow = false): Presence {
    const { world } = this.run;
    const decided = this.presences.get(path);
    if (decided) return decided;
    if (isUncertain(path) || this.supposed.includes(path)) return 'unknown';
    if (path.length > LONGEST_PATH || this.removed.some((folder) => isInside(path, folder))) return 'missing';
    if (world.assumedFiles.includes(path)) return 'file';
    if (path === '/tmp' || path === gitFolderOf(world) || isInside(world.project, path)) return 'directory';
    const stat = world.files.stat(path);
    if (!stat && [world.home, ...world.assumedFiles].some((inner) => isInside(inner, path))) return 'directory';
    if (!stat) return !asNow && world.mightAppear(path) ? 'unknown' : 'missing';
    return stat.kind === 'other' || !world.reaches(stat.realPath) ? 'unknown' : stat.kind;
  }

  /** Settles an unknown presence by branching, and keeps to that answer for the rest of the run. */
  exists(path: string, kind?: 'file' | 'directory', usual = false): boolean {
    let presence = this.presence(path);
    if (presence === 'unknown') {
      const found = (!kind && this.supposed.includes(path)) || this.supposeExists(path, usual);
      if (found) this.supposed.push(path);
      presence = found ? (kind ?? 'file') : 'missing';
      if (!found || kind) this.presences.set(path, presence);
    }
    return kind ? presence === kind : presence !== 'missing';
  }

  /** Whether a file could be made there: a script that logs into a missing folder dies of it under `set -e`. */
  canCreate(path: string): boolean {
    if (path.startsWith('/dev/')) return true;
    const presence = this.presence(path);
    if (presence === 'directory') return false;
    const folder = dirname(path);
    if (!this.isUsersOwn(folder)) return this.mayWriteIn(folder);
    return presence === 'file' || this.exists(folder, 'directory', true);
  }

  /** Whether a file stands where this folder, or one above it, would have to be made. */
  leadsThroughFile(path: string): boolean {
    const [presence, parent] = [this.presence(path), this.parentOf(path)];
    return presence === 'file' || (presence !== 'directory' && parent !== path && this.leadsThroughFile(parent));
  }

  mayWriteIn(folder: string): boolean {
    if (this.isUsersOwn(folder) || isUncertain(folder) || folder === '.') return true;
    return this.run.assume(`whether ${folder} can be written to`, true);
  }

  /** Links are resolved only in what may be looked at, so that the answer does not depend on the rest of the machine. */
  realPath(path: string): string {
    const { files, reaches, project, home } = this.run.world;
    const real = isUncertain(path) || path === project || path === home ? undefined : files.stat(path)?.realPath;
    return real !== undefined && reaches(real) ? real : path;
  }

  isExecutable(path: string): boolean | undefined {
    if (this.madeExecutable.includes(path)) return true;
    return this.contents.has(path) ? undefined : this.run.world.files.stat(path)?.executable;
  }

  makeExecutable(path: string): void {
    this.madeExecutable.push(path);
  }

  /** As `read`, but it also follows the way on which a file that might exist does not. */
  readIfPresent(path: string): string | undefined {
    const doubtful = !path.startsWith('/dev/') && !isUncertain(path) && this.presence(path) === 'unknown';
    if (doubtful) this.exists(path, 'file', true);
    return this.read(path);
  }

  /** Undefined if there is no such file; a hole if we cannot or must not know its text. */
  read(path: string): string | undefined {
    if (path === '/dev/null') return '';
    const text = this.peek(path);
    this.run.record({ kind: 'read', path });
    if (text) this.reads.push({ path, text });
    return text;
  }

  /** As `read`, but for loading code, which is no effect of the hook. */
  peek(path: string): string | undefined {
    const written = this.contents.get(path);
    if (written !== undefined) return written;
    const presence = this.presence(path);
    if (presence === 'missing' || presence === 'directory') return undefined;
    const { files, assumedFiles, reaches } = this.run.world;
    const stat = isUncertain(path) || assumedFiles.includes(path) ? undefined : files.stat(path);
    const content = stat && reaches(stat.realPath) ? files.read(path) : undefined;
    if (content?.kind === 'text') return this.run.bounded(content.text);
    const why = content
      ? ` (${whyNotText(content)})`
      : stat
        ? ' (it lies outside the project and the user harness)'
        : '';
    return this.run.unknown(
      `the contents of ${this.shortName(path)}${why}`,
      fileMark(path) + (isUncertain(path) ? path : ''),
    );
  }

  write(path: string, text: string, append: boolean): void {
    if (path === '/dev/null' || path === '/dev/tty') return;
    const before = append ? (this.peek(path) ?? '') : '';
    this.provide(path, this.run.bounded(before + text));
    this.run.record({ kind: 'write', path, content: this.run.trace(text), copyOf: this.originOf(text) });
  }

  /** Makes text readable under a name without that being an effect, as a pipe does. */
  provide(path: string, text: string): void {
    this.contents.set(path, text);
    this.presences.set(path, 'file');
  }

  copy(from: string, to: string): boolean {
    const target = this.presence(to) === 'directory' ? `${to}/${baseName(from)}` : to;
    if (this.presence(from) === 'directory') {
      this.run.record({ kind: 'write', path: target, content: fileMark(from), copyOf: from });
      return true;
    }
    const text = this.read(from);
    if (text !== undefined) this.write(target, text, false);
    return text !== undefined;
  }

  remove(path: string): void {
    for (const known of [...this.presences.keys()].filter((each) => isInside(each, path))) {
      this.contents.delete(known);
      this.presences.delete(known);
    }
    this.removed.push(path);
    this.presences.set(path, 'missing');
    this.run.record({ kind: 'remove', path });
  }

  makeDirectory(path: string): void {
    for (let folder = path; folder !== dirname(folder); folder = this.parentOf(folder))
      this.presences.set(folder, 'directory');
  }

  /** Notes that text is being parsed, which validates the file that it came from. */
  noteParse(text: string): void {
    const path = this.originOf(text);
    if (path) this.run.record({ kind: 'parse', path });
  }

  /** The files read so far whose text is part of `text`. */
  filesWithin(text: string): string[] {
    return this.reads
      .filter((read) => read.text.trim() !== '' && text.includes(read.text.trim()))
      .map((read) => read.path);
  }

  /** Undefined where the entries cannot be known. */
  list(path: string): readonly string[] | undefined {
    const { files, mightAppear } = this.run.world;
    if (this.presence(path) === 'unknown' || mightAppear(`${path}/*`)) return undefined;
    const written = [...this.contents.keys()]
      .filter((file) => dirname(file) === path)
      .map((file) => file.slice(path.length + 1));
    const names = [...new Set([...files.list(path), ...written])];
    this.run.step(names.length / 10);
    return names.filter((name) => this.presences.get(`${path}/${name}`) !== 'missing').sort();
  }

  /** The paths that match, spelled as the pattern is. Undefined where they cannot be known. */
  glob(cwd: string, pattern: string): string[] | undefined {
    let found = [pattern.startsWith('/') ? '/' : ''];
    for (const name of pattern.split('/').filter(Boolean)) {
      const next: string[] = [];
      for (const prefix of found) {
        const entries = hasGlob(name) ? this.matchingEntries(Disk.resolve(cwd, prefix), name) : [name];
        if (!entries) return undefined;
        next.push(...entries.map((entry) => `${prefix}${entry}/`));
      }
      found = next;
    }
    const paths = pattern.endsWith('/') ? found : found.map((path) => path.slice(0, -1));
    return paths.filter((path) => this.exists(Disk.resolve(cwd, path), path.endsWith('/') ? 'directory' : undefined));
  }

  /** Climbing a very deep path takes time with the square of its length, so each level is charged. */
  private parentOf(path: string): string {
    this.run.step(path.length / CHARACTERS_PER_CLIMB);
    return dirname(path);
  }

  private isUsersOwn(path: string): boolean {
    const { home, project } = this.run.world;
    return isInside(path, project) || isInside(path, home) || isInside(path, '/tmp');
  }

  private supposeExists(path: string, usual: boolean): boolean {
    return this.run.choose(this.run.unknown(`whether ${this.shortName(path)} exists`, path), usual);
  }

  private matchingEntries(folder: string, pattern: string): string[] | undefined {
    const visible = this.list(folder)?.filter((entry) => pattern.startsWith('.') || !entry.startsWith('.'));
    return visible?.filter((entry) => this.run.world.regexes.exec(pathGlob(pattern), entry));
  }

  private originOf(text: string): string | undefined {
    return this.reads.findLast((read) => read.text === text || read.text.trim() === text.trim())?.path;
  }

  private shortName(path: string): string {
    return knownPieces(baseName(path)).join('…');
  }
}
