import { wordSet } from '../../model/words';
import type { Run } from '../run';

const USUAL_TOOLS = wordSet(`
  awk base64 basename bash cat chmod cmp cp curl cut date diff dirname egrep env find git grep head jq ls mkdir mktemp mv
  node perl python python3 readlink realpath rm sed sh sha256sum shasum sleep sort tail tee timeout touch tr uniq uv wc xargs`);

/** Where a program is, or undefined on the branch where it is not installed. */
export function locateProgram(run: Run, name: string): string | undefined {
  const installed = USUAL_TOOLS.has(name) || run.choose(run.unknown(`whether \`${name}\` is installed`), true);
  return installed ? `/usr/bin/${name}` : undefined;
}
