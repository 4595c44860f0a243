import type { Site } from '../../harness/site';
import { isJsonObject, tryParseJson } from '../../model/json';

const LOCK_FILES = { 'pnpm-lock.yaml': 'pnpm test', 'yarn.lock': 'yarn test', 'bun.lock': 'bun run test' };

/** The command that runs the project's tests, where its own files say so. */
export function testCommandOf({ files, project }: Site): string | undefined {
  const has = (name: string): boolean => files.stat(`${project}/${name}`) !== undefined;
  const textOf = (name: string): string => {
    const content = files.read(`${project}/${name}`);
    return content.kind === 'text' ? content.text.trim() : '';
  };
  const manifest = tryParseJson(textOf('package.json'));
  const script = isJsonObject(manifest) && isJsonObject(manifest.scripts) ? manifest.scripts.test : undefined;
  if (typeof script === 'string' && !/no test specified|--watch(?!\S*=false)/.test(script))
    return Object.entries(LOCK_FILES).find(([name]) => has(name))?.[1] ?? 'npm test';
  if (/^test *:/m.test(textOf('Makefile'))) return 'make test';
  if (has('Cargo.toml')) return 'cargo test';
  if (has('go.mod')) return 'go test ./...';
  if (!has('pytest.ini') && !/\bpytest\b/.test(textOf('pyproject.toml'))) return undefined;
  return has('uv.lock') ? 'uv run pytest' : has('poetry.lock') ? 'poetry run pytest' : 'pytest';
}
