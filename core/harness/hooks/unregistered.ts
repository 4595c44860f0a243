import { basename } from 'pathe';
import { type Diagnostic, note } from '../../model/diagnostic';
import { code } from '../../model/words';
import type { Hooks } from './hooks';

const SCRIPT = /\.(?:sh|bash|py|[cm]?[jt]s)$/;
const TEST_FILE = /(?:^|[._-])(?:tests?|spec)[._-]/;
const CAN_BLOCK = /\bexit\b[ (]*2\b|permissionDecision|["']block["']/;

/** Guard scripts in the harness's `hooks` folder that no file of the harness mentions. */
export function unregisteredScripts({ site: { files, folder }, all }: Hooks): Diagnostic[] {
  const textOf = (path: string): string => {
    const content = files.read(path);
    return content.kind === 'text' ? content.text : '';
  };
  const scripts = files
    .list(`${folder}/hooks`)
    .filter((name) => SCRIPT.test(name) && !TEST_FILE.test(name))
    .map((name) => `${folder}/hooks/${name}`);
  if (scripts.length === 0) return [];
  // Config files count even where they were dropped, since that has its own diagnostic.
  const configs = files.list(folder).filter((name) => /^(?:settings.*\.json|hooks\.json|config\.toml)$/.test(name));
  const registrations = [...all.map(({ text }) => text), ...configs.map((name) => textOf(`${folder}/${name}`))].join(
    '\n',
  );
  const callers = scripts
    .filter((path) => registrations.includes(basename(path)))
    .map(textOf)
    .join('\n');
  // A dispatcher may pick its scripts by wildcard.
  if (/\*[\w-]*\.(?:sh|py|[cm]?js)\b|listdir|readdir|iterdir/.test(callers)) return [];
  return scripts
    .filter(
      (path) =>
        !registrations.includes(basename(path)) &&
        !callers.includes(basename(path).replace(SCRIPT, '')) &&
        CAN_BLOCK.test(textOf(path)),
    )
    .map((file) =>
      note(
        'hook-unregistered',
        `${code(basename(file))} looks like a guard, but no hook runs it. Register it under \`PreToolUse\`, or delete it.`,
        { file, line: 1 },
      ),
    );
}
