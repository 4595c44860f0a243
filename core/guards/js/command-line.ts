import type { Process } from '../process';
import type { Runtime } from './runtime/realm';

const CODE_FLAG = /^(?:-e|-p|-pe|--eval|--print)$/;
/** Flags that change nothing that we model. */
const HARMLESS_FLAG =
  /^(?:--(?:no-warnings|no-deprecation|disable-warning=.*|enable-source-maps|trace-\w+|max-old-space-size=\d+|experimental-(?:strip-types|transform-types|modules|json-modules|detect-module)|input-type=commonjs|silent|bun|no-install|no-cache|esm|transpile-only|transpileOnly)|-T|--)$/;
const TYPESCRIPT_LOADER = /^--(?:import|loader|require)=(?:tsx|ts-node)(?:\/\w+)?$/;

export interface CommandLine {
  readonly runtime: Runtime;
  /** Code given with `-e` or `-p`. */
  readonly code: string | undefined;
  /** Undefined too where the code comes from stdin. */
  readonly script: string | undefined;
  readonly args: readonly string[];
  readonly prints: boolean;
  readonly asModule: boolean;
}

/** Undefined where the program is asked to do something other than run a script, or to run it in a way that we do not model. */
export function parseCommandLine({ argv }: Process): CommandLine | undefined {
  const [program = '', ...rest] = argv;
  let runtime: Runtime = program === 'node' || program === 'bun' ? program : 'tsx';
  let [prints, asModule] = [false, false];
  let code: string | undefined;
  for (let flag = rest[0]; flag !== undefined; flag = rest[0]) {
    if (runtime === 'bun' && flag === 'run') rest.shift();
    else if (!flag.startsWith('-') || flag === '-') break;
    else if (CODE_FLAG.test(flag)) {
      prints ||= /^--?p/.test(flag);
      rest.shift();
      if (!CODE_FLAG.test(rest[0] ?? '')) code = rest.shift() ?? '';
    } else {
      const takesValue = /^(?:--(?:import|loader|require|input-type)|-r)$/.test(flag);
      const whole = rest
        .splice(0, takesValue ? 2 : 1)
        .join('=')
        .replace(/^-r=/, '--require=');
      if (TYPESCRIPT_LOADER.test(whole)) runtime = 'tsx';
      else if (whole === '--input-type=module') asModule = true;
      else if (!HARMLESS_FLAG.test(whole)) return undefined;
      if (flag === '--') break;
    }
  }
  if (code !== undefined) return { runtime, code, script: undefined, args: rest, prints, asModule };
  const [script = '-', ...args] = rest;
  // Bun also takes the name of a command of its own, or of a script in package.json.
  if (runtime === 'bun' && !/[./]/.test(script)) return undefined;
  return {
    runtime,
    code,
    script: script === '-' ? undefined : script,
    args: script === '-' ? rest : args,
    prints,
    asModule,
  };
}
