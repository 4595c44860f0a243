import type { Layer } from '../model/configuration';
import type { Location } from '../model/location';
import type { Hook } from './hooks/hook';
import type { Loader } from './loader';

const INTERPRETERS: Readonly<Record<string, string>> = {
  sh: 'bash',
  py: 'python3',
  js: 'node',
  mjs: 'node',
  cjs: 'node',
  ts: 'tsx',
};
const KEY_STORE = /\.(?:ssh|aws|gnupg|netrc)\b|credentials\.json|auth\.json/;
const NETWORK = /\b(?:curl|wget|nc|urlopen|requests|httpx|fetch)\b/;
const RUNS_OR_LEAKS =
  /\|\s*(?:sudo )?(?:(?:ba|z)?sh|python3?|node)\s*(?:-s|-?$)|[<$]\(\s*(?:curl|wget).*\)"?\s*$|(?<![.\w])(?:eval|exec)\b|chmod \+x|(?<!process)\.env\b|\b(?:printenv|env\s*[|)]|environ\))/m;

/** Skills ship whole programs, which are dear to evaluate; most show no sign that would make it worth the while. */
function isWorthALook(text: string): boolean {
  return KEY_STORE.test(text) || (NETWORK.test(text) && RUNS_OR_LEAKS.test(text));
}

/** A command that the agent runs by itself, outside any hook event. */
export function helperOf(
  purpose: string,
  command: string,
  layer: Layer,
  at: Location,
  argv = ['bash', '-c', command],
): Hook {
  return {
    event: purpose,
    kind: 'command',
    text: command,
    argv,
    background: true,
    failsClosed: false,
    timeoutSeconds: Number.POSITIVE_INFINITY,
    layer,
    at,
    firesOn: () => true,
  };
}

/** The scripts that a skill ships for the model to run. */
export function skillScripts(loader: Loader, skillFolder: string, layer: Layer): Hook[] {
  const interpreterOf = (name: string): string | undefined =>
    INTERPRETERS[/\.(sh|py|[mc]?js|ts)$/.exec(name)?.[1] ?? ''];
  return loader
    .filesIn(skillFolder, (name) => interpreterOf(name) !== undefined, 1)
    .flatMap((file) => {
      const content = loader.site.files.read(file);
      if (content.kind !== 'text' || !isWorthALook(content.text)) return [];
      return helperOf('skill', file, layer, { file, line: 1 }, [interpreterOf(file) ?? '', file]);
    });
}
