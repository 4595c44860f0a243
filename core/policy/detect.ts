import { dirname } from 'pathe';
import { effectsOfKind } from '../guards/effects';
import type { HookAnswer } from '../harness/hooks/answer';
import type { Hook } from '../harness/hooks/hook';
import type { Hooks } from '../harness/hooks/hooks';
import { throughLinks } from '../model/files';
import type { Location } from '../model/location';
import { memoize } from '../model/memo';
import { absolutePath, isInside } from '../model/paths';
import { codeLines } from './comments';

/** Finds a guard's signature in the source of hooks that could not be decided. */
type Detector = (signature: RegExp, answers: readonly HookAnswer[]) => Location | undefined;

export function detectorFor(hooks: Hooks): Detector {
  const linesOf = memoize((file) => {
    const content = hooks.site.files.read(file);
    return content.kind === 'text' ? codeLines(file, content.text) : [];
  });
  return (signature, answers) => {
    const spells = (line: string): boolean => signature.test(line);
    for (const hook of new Set(answers.map((answer) => answer.hook))) {
      const own = answers.filter((answer) => answer.hook === hook);
      const scripts = scriptsOf(hooks, own);
      for (const file of new Set([...scripts, ...modulesBeside(hooks, hook, scripts)])) {
        const index = linesOf(file).findIndex(spells);
        if (index >= 0) return { file, line: index + 1 };
      }
      const isInline = hook.kind === 'command' && scripts.length === 0;
      if (isInline && codeLines('', hook.text).some(spells)) return { file: hook.at.file, line: hook.at.line };
    }
    return undefined;
  };
}

function isOwnFile({ site: { files, folder, project } }: Hooks, path: string): boolean {
  const holds = (root: string): boolean =>
    isInside(path, root) && isInside(files.stat(path)?.realPath ?? '', throughLinks(files, root));
  return [folder, project].some(holds) && files.stat(path)?.kind === 'file';
}

/** The scripts that we read, and those handed to a program that we cannot read, such as `ruby guard.rb`. */
function scriptsOf(hooks: Hooks, answers: readonly HookAnswer[]): string[] {
  const { project, home } = hooks.site;
  const evaluations = answers.flatMap(({ evaluation }) => evaluation ?? []);
  const handedOver = evaluations
    .flatMap(({ effects }) => effectsOfKind(effects, 'run'))
    .flatMap(({ argv, opaque }) => (opaque ? argv : []))
    .map((word) => absolutePath(word, project, home))
    .filter((path) => !/\.(?:md|txt|log|jsonl?)$/.test(path) && isOwnFile(hooks, path));
  return [...new Set([...evaluations.flatMap(({ scripts }) => scripts), ...handedOver])];
}

/** A Python dispatcher often loads its guards by name, past the point to which we could follow it. */
function modulesBeside(hooks: Hooks, hook: Hook, scripts: readonly string[]): string[] {
  const folders = new Set(scripts.filter((script) => script.endsWith('.py')).map((script) => dirname(script)));
  if (folders.size === 0) return [];
  const ofOthers = new Set(
    hooks.all.flatMap((other) => (other === hook ? [] : (hooks.trialRun(other)?.scripts ?? []))),
  );
  return [...folders]
    .flatMap((folder) => hooks.site.files.list(folder).map((name) => `${folder}/${name}`))
    .filter((path) => /\/(?!test_)[^/]+(?<!_test)\.py$/.test(path) && !ofOthers.has(path) && isOwnFile(hooks, path));
}
