import { resolve } from 'pathe';
import { isJsonObject, type JsonObject, tryParseJson } from '../../../model/json';
import { memoize } from '../../../model/memo';
import type { Run } from '../../run';
import { isUncertain } from '../../unknown';
import type { Runtime } from '../runtime/realm';

const CACHED_MANIFESTS = 200;
const NODE_ENDINGS = ['', '.js', '.json', '/index.js', '/index.json'];
const TYPESCRIPT_ENDINGS = [
  '',
  '.ts',
  '.tsx',
  '.js',
  '.mjs',
  '.cjs',
  '.mts',
  '.cts',
  '.json',
  '/index.ts',
  '/index.js',
  '/index.json',
];

const parseManifest = memoize((text): JsonObject => {
  const json = tryParseJson(text);
  return isJsonObject(json) ? json : {};
}, CACHED_MANIFESTS);

function isFile(run: Run, path: string): boolean {
  return run.disk.presence(path, true) === 'file';
}

function manifestIn(run: Run, folder: string): JsonObject | undefined {
  const path = `${folder}/package.json`;
  return isFile(run, path) ? parseManifest(run.disk.peek(path) ?? '') : undefined;
}

/** From the folder of a file up to the project or home that holds it. What lies above differs between machines. */
function foldersAbove(run: Run, path: string): string[] {
  const { project, home } = run.world;
  const folders: string[] = [];
  if (isUncertain(path)) return folders;
  for (let end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) {
    const folder = path.slice(0, end);
    folders.push(folder);
    if (folder === project || folder === home) break;
  }
  return folders;
}

/** What the file's ending, or else the nearest package.json, says that it is. */
export function declaredFormat(run: Run, path: string): 'module' | 'commonjs' | undefined {
  if (/\.m[jt]s$/.test(path)) return 'module';
  if (/\.c[jt]s$/.test(path)) return 'commonjs';
  for (const folder of foldersAbove(run, path)) {
    const manifest = manifestIn(run, folder);
    if (manifest) return manifest.type === 'module' || manifest.type === 'commonjs' ? manifest.type : undefined;
  }
  return undefined;
}

/** The file that a path stands for. Node's `import` is `exact`: it tries no endings. */
export function findFile(run: Run, runtime: Runtime, path: string, exact: boolean): string | undefined {
  if (isFile(run, path)) return path;
  if (runtime === 'node' && exact) return undefined;
  const endings = runtime === 'node' ? NODE_ENDINGS : TYPESCRIPT_ENDINGS;
  const main = manifestIn(run, path)?.main;
  const stems = [
    ...(typeof main === 'string' ? [resolve(path, main)] : []),
    path,
    ...(runtime === 'node' ? [] : [path.replace(/\.([cm]?)js$/, '.$1ts')]),
  ];
  return stems.flatMap((stem) => endings.map((ending) => stem + ending)).find((candidate) => isFile(run, candidate));
}

export function packageName(specifier: string): string {
  return specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
}

export function isInstalled(run: Run, name: string, importer: string): boolean {
  return foldersAbove(run, importer).some(
    (folder) => run.disk.presence(`${folder}/node_modules/${name}`, true) === 'directory',
  );
}
