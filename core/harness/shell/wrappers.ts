import type { ShellWord } from './words';

interface Wrapper {
  /** Options that take the next word as their value. */
  readonly valued?: RegExp;
  /** Words of its own that come before the command. */
  readonly operands?: number;
}

/** Programs that run the rest of their command line. */
const WRAPPERS: ReadonlyMap<string, Wrapper> = new Map(
  Object.entries({
    command: {},
    builtin: {},
    chrt: { operands: 1 },
    doas: { valued: /^-[uC]$/ },
    env: { valued: /^(-[uC]|--unset|--chdir)$/ },
    exec: { valued: /^-a$/ },
    flock: { valued: /^-[wE]$/, operands: 1 },
    ionice: { valued: /^-[cn]$/ },
    nice: { valued: /^(-n|--adjustment)$/ },
    noglob: {},
    nohup: {},
    setsid: {},
    stdbuf: { valued: /^-[ioe]$/ },
    strace: { valued: /^-[eopsu]$/ },
    sudo: { valued: /^(-[ugCDhpRrtTU]|--user|--group)$/ },
    taskset: { operands: 1 },
    time: { valued: /^-[fo]$/ },
    timeout: { valued: /^(-[ks]|--kill-after|--signal)$/, operands: 1 },
    watch: { valued: /^(-n|--interval)$/ },
    xargs: { valued: /^-[adEILnPs]$/ },
  }),
);

const VALUED_SHELL_OPTION = /^(?:[-+][a-z]*[oO]|--rcfile|--init-file)$/;

export function programOf(words: readonly ShellWord[]): string {
  const name = words[0]?.text ?? '';
  return name.slice(name.lastIndexOf('/') + 1);
}

/** The command that a wrapper runs, or undefined if the words do not start with one that runs something. */
function wrappedBy(words: readonly ShellWord[]): readonly ShellWord[] | undefined {
  const program = programOf(words);
  const wrapper = WRAPPERS.get(program);
  if (!wrapper || (program === 'command' && /^-[vV]$/.test(words[1]?.text ?? ''))) return undefined;
  let index = 1;
  while (/^(-|\w+=)/.test(words[index]?.text ?? '')) index += wrapper.valued?.test(words[index]?.text ?? '') ? 2 : 1;
  const inner = words.slice(index + (wrapper.operands ?? 0));
  return inner.length > 0 ? inner : undefined;
}

/** The words, then what is left each time a wrapper that passes `peels` is taken off. */
export function layersOf(
  words: readonly ShellWord[],
  peels: (wrapper: readonly ShellWord[], inner: readonly ShellWord[]) => boolean = () => true,
): (readonly ShellWord[])[] {
  const layers = [words];
  for (let outer = words; ; ) {
    const inner = wrappedBy(outer);
    if (!inner || !peels(outer, inner)) return layers;
    layers.push(inner);
    outer = inner;
  }
}

export function innermost(words: readonly ShellWord[], peels?: Parameters<typeof layersOf>[1]): readonly ShellWord[] {
  return layersOf(words, peels).at(-1) ?? words;
}

/** The script of `bash -c SCRIPT` or `eval SCRIPT`. */
export function inlineScript(words: readonly ShellWord[]): string | undefined {
  const program = programOf(words);
  if (program === 'eval')
    return words
      .slice(1)
      .map((word) => word.text)
      .join(' ');
  if (!/^(ba|z|da)?sh$/.test(program)) return undefined;
  const texts = words.map((word) => word.text);
  // The shell's own options end at its first operand, which is the script only after `-c`.
  const first = texts.findIndex(
    (text, index) => index > 0 && !/^[-+]/.test(text) && !VALUED_SHELL_OPTION.test(texts[index - 1] ?? ''),
  );
  return texts.slice(1, first).some((text) => /^-[a-z]*c[a-z]*$/.test(text)) ? texts[first] : undefined;
}
