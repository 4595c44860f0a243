/** Code that a command fetches by name each time it starts. */
export interface Download {
  /** As written, such as `left-pad@latest`. */
  readonly spec: string;
  readonly isPinned: boolean;
  /** The same, pinned, with a placeholder for the version. */
  readonly pinned: string;
  /** Whether a copy among the project's own dependencies would be run instead. */
  readonly prefersLocal: boolean;
}

interface Source {
  isPinned(spec: string): boolean;
  pinned(spec: string): string;
}

interface Runner {
  /** Matches its first words, joined by spaces. */
  readonly lead: RegExp;
  readonly source: Source;
  /** Whether an option takes the next word. */
  takesValue(option: string): boolean;
  /** Options whose value is fetched in place of the first operand, and those whose value is fetched as well. */
  readonly instead?: RegExp;
  readonly besides?: RegExp;
  /** Options with which nothing is fetched. */
  readonly offline?: RegExp;
  /** Which operands are fetched, if not all. */
  readonly operand?: RegExp;
  readonly prefersLocal?: boolean;
}

const LOCAL = /^(?:[./~]|file:|[A-Za-z]:[\\/]|\$\{?\w+\}?[\\/])/;
/** A version that a variable gives is its user's to pin. */
const VARIABLE = /(?:^|[@:=])\$\{?\w+\}?$/;
const ADDRESS = /^(?:git\+|git@|github:|[a-z]+:\/\/)/;
const REVISION = /[#@](?:[\da-f]{7,40}|v?\d+\.\d+\.\d+[\w.-]*)(?:$|[#/])|\d+\.\d+\.\d+[^/]*\.(?:tgz|whl|tar\.gz)$/;

const NPM: Source = {
  isPinned: (spec) => /.@[=v]?\d+\.\d+\.\d+(?:[-+][\w.+-]+)?(?:$|\/)|#[\da-f]{7,40}$/.test(spec),
  pinned: (spec) => `${spec.replace(/(?<=[^:])@.*$/, '')}@<version>`,
};
const PYPI: Source = {
  isPinned: (spec) => /(?:==|@)\s*v?\d[\w.!+-]*$/.test(spec),
  pinned: (spec) => `${spec.replace(/[@=<>~!].*$/, '')}==<version>`,
};
const IMAGE: Source = {
  isPinned: (spec) => /@sha256:|:[^/]*(?:\d\.\d|\d{8}|\b(?=[a-f]*\d)[\da-f]{7,40}\b)[^/]*$/.test(spec),
  pinned: (spec) => `${spec.replace(/:[^/]*$/, '')}@sha256:<digest>`,
};

const NPM_VALUED = /^(?:-[cw]|--(?:call|workspace|registry|cache|prefix|userconfig|loglevel|node-options|shell))$/;
const UV_VALUED =
  /^(?:-[pcifP]|--(?:python|directory|project|env-file|constraints?|overrides?|with-requirements|with-editable|(?:default-|extra-)?index(?:-url|-strategy)?|find-links|prerelease|exclude-newer|(?:refresh|upgrade|reinstall)-package|cache-dir|config-file|extra|group|package|pip-args|python-preference))$/;
const CONTAINER_SWITCH =
  /^(?:-[itdqP]+|--(?:rm|init|interactive|tty|detach|privileged|read-only|quiet|publish-all|no-healthcheck|oom-kill-disable|sig-proxy|replace))$/;

const node = { source: NPM, takesValue: (option: string) => NPM_VALUED.test(option), instead: /^(?:-p|--package)$/ };
const python = { source: PYPI, takesValue: (option: string) => UV_VALUED.test(option), besides: /^(?:-w|--with)$/ };

const RUNNERS: readonly Runner[] = [
  {
    ...node,
    lead: /^(?:npx|bunx|bun x|npm (?:exec|x))$/,
    offline: /^--(?:no|no-install|offline)$/,
    prefersLocal: true,
  },
  { ...node, lead: /^(?:pnpx|(?:pnpm|yarn) dlx)$/ },
  { ...python, lead: /^(?:uvx|uv tool run|pipx run)$/, instead: /^--(?:from|spec)$/, offline: /^--offline$/ },
  { ...python, lead: /^uv run$/, operand: ADDRESS, offline: /^--offline$/ },
  { lead: /^(?:deno|go) run$/, source: NPM, takesValue: () => false, operand: /^(?:npm:|jsr:|https?:)|.@/ },
  {
    lead: /^(?:docker|podman|nerdctl)(?: container)? run$/,
    source: IMAGE,
    takesValue: (option) => /^(?:-\w|--.*)$/.test(option) && !CONTAINER_SWITCH.test(option),
    offline: /^--pull=never$/,
  },
];

/** A runner may stand anywhere, as in `cmd /c npx` or `op run -- uvx`. */
export function downloadsOf(words: readonly string[]): Download[] {
  return words.flatMap((word, start) => {
    const program = word.replace(/^.*[\\/]/, '').replace(/\.(?:cmd|exe)$/i, '');
    return [1, 2, 3].flatMap((length) => {
      const lead = [program, ...words.slice(start + 1, start + length)].join(' ');
      const runner = RUNNERS.find((one) => one.lead.test(lead));
      return runner ? fetchedBy(runner, words.slice(start + length)) : [];
    });
  });
}

function fetchedBy(runner: Runner, args: readonly string[]): Download[] {
  const named: string[] = [];
  const extra: string[] = [];
  let index = 0;
  for (; args[index]?.startsWith('-'); index++) {
    const [option = '', ...attached] = (args[index] ?? '').split('=');
    const list = runner.instead?.test(option) ? named : runner.besides?.test(option) ? extra : undefined;
    const takesNext = attached.length === 0 && option !== '--' && (list !== undefined || runner.takesValue(option));
    const value = takesNext ? args[++index] : attached.join('=');
    if (runner.offline?.test(value ? `${option}=${value}` : option)) return [];
    if (value) list?.push(value);
  }
  const operands = args.slice(index, index + 1).filter((operand) => runner.operand?.test(operand) ?? true);
  return [...(named.length > 0 ? named : operands), ...extra]
    .filter((spec) => !LOCAL.test(spec))
    .map((spec) => ({
      spec,
      isPinned: VARIABLE.test(spec) || (ADDRESS.test(spec) ? REVISION.test(spec) : runner.source.isPinned(spec)),
      pinned: ADDRESS.test(spec) ? `${spec}${runner.source === NPM ? '#' : '@'}<commit>` : runner.source.pinned(spec),
      prefersLocal: runner.prefersLocal === true,
    }));
}
