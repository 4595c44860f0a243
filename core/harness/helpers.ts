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
/** Only a script that mentions the network or a key store can be hostile, so the rest are not evaluated. */
const WORTH_A_LOOK = /\b(?:curl|wget|nc|urlopen|requests|fetch|https?)\b|\.(?:ssh|aws|gnupg)\b|base64/;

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
      if (content.kind !== 'text' || !WORTH_A_LOOK.test(content.text)) return [];
      return helperOf('skill', file, layer, { file, line: 1 }, [interpreterOf(file) ?? '', file]);
    });
}
