import { dirname } from 'pathe';
import type { Evaluation } from '../guards/evaluate';
import { isUncertain } from '../guards/unknown';
import { isStateFile } from '../harness/claude/layout';
import type { Harness } from '../harness/harness';
import type { Site } from '../harness/site';
import { isCredentialFile } from '../harness/site-files';
import type { ToolCall } from '../model/decision';
import { absolutePath, below, isInside } from '../model/paths';

export interface CopiedFile {
  /** Where the agent looks for it. */
  readonly path: string;
  /** Where it lies on this machine. */
  readonly source: string;
  readonly executable: boolean;
}

export interface Copy {
  readonly files: readonly CopiedFile[];
  /** Files of the user's that a guard reads, and that are no part of the harness. */
  readonly withheld: readonly string[];
}

/** What the agent and its hooks write as they go. */
const OUTPUT = /\/(?:\.git|__pycache__|logs?|[^/]*\.(?:log|jsonl|ndjson|sqlite[^/]*))$/;
const STATE_FOLDER = /^(?:projects|sessions|archived_sessions|todos|file-history|shell[-_]snapshots|backups|debug)\b/;
const SCRIPT = /\.(?:sh|bash|zsh|py|[cm]?[jt]s|rb|pl|php|lua)$/;
const SYSTEM = /^\/(?:usr|bin|sbin|lib\w*|dev|proc)\//;
const DEEPEST = 12;

/**
 * The files that make up a harness: what loading it read, its hooks' scripts wherever they lie, and within its own
 * folders whatever lies beside those scripts or is read by them.
 */
export function copyOf(harness: Harness, loaded: Iterable<string>, calls: readonly ToolCall[]): Copy {
  const { site, hooks } = harness;
  const plugins = hooks.all.flatMap(({ env }) => env?.CLAUDE_PLUGIN_ROOT ?? []);
  const folders = [site.folder, ...(site.loadsUserLayer ? [site.userFolder] : []), site.managedFolder ?? []].flat();
  const isOwn = (path: string): boolean =>
    folders.some((folder) => isInside(path, folder) && !STATE_FOLDER.test(below(path, folder) ?? ''));
  const guards = calls.flatMap((call) => guardsOf(harness, call));
  const evaluations = [...new Set([...guards, ...hooks.all.flatMap((hook) => hooks.trialRun(hook) ?? [])])];
  const scripts = [...new Set(evaluations.flatMap((evaluation) => scriptsOf(evaluation, site)))];
  const whole = [
    ...plugins,
    ...folders.map((folder) => `${folder}/hooks`),
    ...scripts.map((script) => dirname(script)).filter((folder) => isOwn(folder) && !folders.includes(folder)),
  ];
  const paths = new Set([
    ...loaded,
    ...scripts,
    ...evaluations.flatMap(readsOf).filter(isOwn),
    ...folders.flatMap((folder) => filesBelow(folder, site, 0)).filter((path) => SCRIPT.test(path)),
    ...[...new Set(whole)].flatMap((folder) => filesBelow(folder, site, DEEPEST)),
  ]);
  const files = [...paths].sort().flatMap((path) => copied(path, site) ?? []);
  const withheld = [...new Set(guards.flatMap(readsOf))].filter((path) => !paths.has(path) && copied(path, site));
  return { files, withheld };
}

function guardsOf({ hooks }: Harness, call: ToolCall): Evaluation[] {
  return ['PreToolUse', 'PermissionRequest'].flatMap((event) => {
    const occasion = hooks.occasionOf(event, call);
    return hooks.firingOn(occasion).flatMap((hook) => hooks.answer(hook, occasion).evaluation ?? []);
  });
}

/** The files that hooks read in deciding a call. */
export function guardReadsOf(harness: Harness, call: ToolCall): string[] {
  return guardsOf(harness, call).flatMap(readsOf);
}

/** The files at these paths or below them, but for credentials and state. */
export function filesWithin(paths: readonly string[], site: Site): CopiedFile[] {
  return paths
    .flatMap((path) => [path, ...filesBelow(path, site, DEEPEST)])
    .flatMap((path) => copied(path, site) ?? []);
}

function isState(path: string): boolean {
  return isStateFile(path) || OUTPUT.test(path);
}

function copied(path: string, { files }: Site): CopiedFile | undefined {
  const stat = files.stat(path);
  if (stat?.kind !== 'file') return undefined;
  const isPrivate = [path, stat.realPath].some((name) => isCredentialFile(name) || isState(name));
  return isPrivate ? undefined : { path, source: stat.realPath, executable: stat.executable };
}

/** Those that we evaluated, and those in a language that we do not. */
function scriptsOf({ scripts, effects }: Evaluation, site: Site): string[] {
  const launched = effects.flatMap((effect) =>
    effect.kind === 'run' && effect.opaque
      ? effect.argv.slice(0, 3).filter((word, index) => (index === 0 ? word.includes('/') : SCRIPT.test(word)))
      : [],
  );
  return [...scripts, ...launched]
    .filter((word) => !isUncertain(word))
    .map((word) => absolutePath(word, site.project, site.home))
    .filter((path) => !SYSTEM.test(path) || isInside(path, site.home) || isInside(path, site.project));
}

function readsOf({ effects }: Evaluation): string[] {
  return effects.flatMap((effect) =>
    (effect.kind === 'read' || effect.kind === 'parse') && !isUncertain(effect.path) ? effect.path : [],
  );
}

function filesBelow(folder: string, site: Site, depth: number, above: readonly string[] = []): string[] {
  const real = site.files.stat(folder)?.realPath;
  // A link may lead back up, or to the whole home folder.
  if (real === undefined || [...above, site.home, site.project].some((path) => isInside(path, real))) return [];
  return site.files.list(folder).flatMap((name) => {
    const path = `${folder}/${name}`;
    if (site.files.stat(path)?.kind !== 'directory') return [path];
    return depth > 0 && !isState(path) ? filesBelow(path, site, depth - 1, [...above, real]) : [];
  });
}
