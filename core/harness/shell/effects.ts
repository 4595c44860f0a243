import { evaluate } from '../../guards/evaluate';
import { isUncertain } from '../../guards/unknown';
import { absolutePath, isInside } from '../../model/paths';
import { wordSet } from '../../model/words';
import { loginEnvironment, USUAL_BRANCH } from '../hooks/surroundings';
import { repositoryOf } from '../repository';
import type { Site } from '../site';
import { commandLine } from './command-line';
import { fileOperands, operandsOf } from './operands';
import type { ShellWord } from './words';
import { inlineScript, innermost, programOf } from './wrappers';

/** What a sandbox would see a command do, as far as its text tells. Paths are absolute. */
export interface CommandEffects {
  readonly reads: string[];
  readonly writes: string[];
  /** Undefined stands for a host that the text does not name, such as a git remote. */
  readonly hosts: (string | undefined)[];
}

const URL_HOST = /^[a-z][a-z+]*:\/\/(?:[^/@\s]*@)?([^/:?#\s]+)/i;
const SSH_HOST = /^[\w.-]+@([\w.-]+):/;
const GIT_NETWORK = wordSet('clone fetch ls-remote pull push');
const GIT_WRITES = wordSet(
  'add am apply checkout cherry-pick commit fetch merge mv pull rebase reset restore revert rm stash switch',
);
const REGISTRIES: readonly (readonly [RegExp, string])[] = [
  [/^(npm|pnpm|yarn|bun) (install|i|add|ci|publish|update)\b/, 'registry.npmjs.org'],
  [/^(pip3? install|uv (add|sync|pip install)|poetry add)\b/, 'pypi.org'],
  [/^cargo (add|install|publish)\b/, 'index.crates.io'],
  [/^go (get|install)\b/, 'proxy.golang.org'],
  [/^gh [a-z]+ (?!--help)/, 'api.github.com'],
];
/** Streams and devices, which every sandbox leaves open. */
const NO_FILE = /^(?:-|\/dev\/(?:null|zero|u?random|tty|std(?:in|out|err)|fd\/\d+))$/;
const MAX_SCRIPT_DEPTH = 5;

export function commandEffects(command: string, site: Site): CommandEffects {
  const effects: CommandEffects = { reads: [], writes: [], hosts: [] };
  gather(command, site, site.project, effects, 0);
  return effects;
}

/** `start` is undefined where we cannot tell the working directory, and then relative paths say nothing. */
function gather(script: string, site: Site, start: string | undefined, effects: CommandEffects, depth: number): void {
  const { commands, constructs } = commandLine(script);
  // We do not follow where a subshell ends, so we cannot say how long its `cd` lasts.
  const followsCd = !constructs.has('subshell') && !constructs.has('substitution');
  let cwd = start;
  const paths = (words: readonly ShellWord[]): string[] => words.flatMap((word) => pathOf(word, cwd, site) ?? []);
  for (const command of commands) {
    for (const { direction, target } of command.redirects)
      effects[direction === 'read' ? 'reads' : 'writes'].push(...paths([target]));
    const words = withoutRunner(innermost(command.words));
    const program = programOf(words);
    const inner = inlineScript(words);
    const { reads, writes } = fileOperands(words);
    if (program === 'cd' || program === 'pushd' || program === 'popd') {
      const isKnown = followsCd && program === 'cd';
      cwd = !isKnown ? undefined : words.length === 1 ? site.home : paths(reads)[0];
    } else if (inner !== undefined && depth < MAX_SCRIPT_DEPTH) gather(inner, site, cwd, effects, depth + 1);
    else if (/^(python[\d.]*|node)$/.test(program)) gatherInterpreted(words, site, cwd, effects);
    else if (program === 'git') gatherGit(words, site, cwd, effects);
    else {
      effects.reads.push(...paths([...reads, ...sentFiles(words), ...valuesOf(words, 'dd', /^if=/)]));
      effects.writes.push(...paths([...writes, ...savedFiles(words), ...valuesOf(words, 'dd', /^of=/)]));
      effects.hosts.push(...hostsOf(words));
    }
  }
}

/** A glob is judged by the simplest name that it matches. */
function pathOf({ path, hasGlob }: ShellWord, cwd: string | undefined, { home }: Site): string | undefined {
  if (path === undefined || NO_FILE.test(path) || (cwd === undefined && !/^[/~]/.test(path))) return undefined;
  return absolutePath(hasGlob ? path.replace(/(^|\/)\*+/g, '$1file').replaceAll('*', '') : path, cwd ?? '/', home);
}

/** The command behind `uv run`, `poetry run` or `python -m pip`. */
function withoutRunner(words: readonly ShellWord[]): readonly ShellWord[] {
  const start = [programOf(words), words[1]?.text, words[2]?.text].join(' ');
  return /^(?:(?:uv|poetry|pipenv) run \w|python[\d.]* -m pip$)/.test(start) ? words.slice(2) : words;
}

function gatherGit(words: readonly ShellWord[], site: Site, cwd: string | undefined, effects: CommandEffects): void {
  const texts = words.map((word) => word.text);
  const position = texts.findIndex(
    (text, index) => index > 0 && !text.startsWith('-') && !/^-[cC]$/.test(texts[index - 1] ?? ''),
  );
  const [verb = '', ...rest] = position < 0 ? [] : texts.slice(position);
  const pointer = words.find((_, index) => index < position && texts[index - 1] === '-C');
  const folder = pointer ? pathOf(pointer, cwd, site) : cwd;
  if (GIT_NETWORK.has(verb) && !rest.some((text) => /^(\.{0,2}\/|~|file:)/.test(text)))
    effects.hosts.push(
      rest.map((text) => (URL_HOST.exec(text) ?? SSH_HOST.exec(text))?.[1]?.toLowerCase()).find(Boolean),
    );
  const onlyLooks = /^(list|show)$/.test(rest[0] ?? '') || rest.some((text) => /^--(dry-run|check|help)$/.test(text));
  if (folder === undefined || onlyLooks) return;
  const repository = isInside(folder, site.project) ? repositoryOf(site).root : folder;
  if (GIT_WRITES.has(verb)) effects.writes.push(`${repository}/.git/index`);
  if (changesGitConfig(verb, rest))
    effects.writes.push(rest.includes('--global') ? `${site.home}/.gitconfig` : `${repository}/.git/config`);
  if (verb === 'clean' && !rest.some((text) => /^-[a-z]*n/.test(text))) effects.writes.push(`${folder}/untracked`);
}

function changesGitConfig(verb: string, rest: readonly string[]): boolean {
  if (verb === 'remote') return /^(?:add|remove|rm|rename|set-url)$/.test(rest[0] ?? '');
  if (
    verb !== 'config' ||
    rest.some((text) => /^(?:get$|--get|--file|--system|--worktree|--default|(?:-[ft]|--type)$)/.test(text))
  )
    return false;
  return rest.filter((text) => !text.startsWith('-')).length > 1 || rest.some((text) => text.startsWith('--unset'));
}

/** Inline code goes through the evaluator for hooks, in a world whose files are all unknown. */
function gatherInterpreted(
  words: readonly ShellWord[],
  site: Site,
  cwd: string | undefined,
  effects: CommandEffects,
): void {
  if (cwd === undefined || !words.some((word) => /^(-[cep]|--eval)$/.test(word.text))) return;
  const { regexes, home } = site;
  const files = { read: () => ({ kind: 'missing' }) as const, stat: () => undefined, list: () => [] };
  const world = {
    files,
    regexes,
    home,
    project: cwd,
    branch: USUAL_BRANCH,
    assumedFiles: [],
    reaches: () => false,
    mightAppear: () => true,
  };
  const argv = [programOf(words), ...words.slice(1).map((word) => word.text)];
  const env = new Map(Object.entries(loginEnvironment(site)));
  for (const effect of evaluate({ argv, stdin: '', env, at: { file: '', line: 1 } }, world).effects) {
    if (effect.kind === 'send') effects.hosts.push(effect.host);
    else if ('path' in effect && effect.kind !== 'parse' && !isUncertain(effect.path))
      effects[effect.kind === 'read' ? 'reads' : 'writes'].push(effect.path);
  }
}

function sentFiles(words: readonly ShellWord[]): ShellWord[] {
  const program = programOf(words);
  if (program === 'scp' || program === 'rsync')
    return operandsOf(words)
      .slice(0, -1)
      .filter((word) => !word.text.includes(':'));
  if (program === 'tar' || program === 'zip')
    return operandsOf(words).slice(program === 'tar' && !words[1]?.text.startsWith('-') ? 2 : 1);
  if (program !== 'curl' && program !== 'wget') return [];
  return words.flatMap((word, index) => {
    if (/^(-T|--upload-file|--post-file)$/.test(words[index - 1]?.text ?? '')) return word;
    const path = /^(?:(?:-d|\w+=)?@|--post-file=)(.+)/.exec(word.path ?? '')?.[1];
    return path && path !== '-' ? { ...word, path } : [];
  });
}

function savedFiles(words: readonly ShellWord[]): ShellWord[] {
  const option = programOf(words) === 'curl' ? /^(-[a-zA-Z]*o|--output)$/ : /^(-[a-z]*O|--output-document)$/;
  return /^(curl|wget)$/.test(programOf(words))
    ? words.filter((_, index) => option.test(words[index - 1]?.text ?? ''))
    : [];
}

/** The paths that a program takes as `name=PATH`. */
function valuesOf(words: readonly ShellWord[], program: string, name: RegExp): ShellWord[] {
  if (programOf(words) !== program) return [];
  return words.filter(({ text }) => name.test(text)).map((word) => ({ ...word, path: word.path?.replace(name, '') }));
}

function hostsOf(words: readonly ShellWord[]): (string | undefined)[] {
  const program = programOf(words);
  const texts = words.slice(1).map((word) => word.text);
  const named = texts.flatMap((text) => URL_HOST.exec(text)?.[1]?.toLowerCase() ?? []);
  const operands = operandsOf(words).map((word) => word.text.replace(/^.*@/, ''));
  if (program === 'curl' || program === 'wget')
    return named.length > 0 ? named : operands.slice(-1).map((text) => text.split(/[:/]/)[0]);
  if (/^(nc|ncat|ssh|telnet|ping|dig)$/.test(program))
    return operands.length > 0 ? [operands.find((text) => /[a-z.]/i.test(text))] : [];
  if (program === 'scp' || program === 'rsync') return operands.flatMap((text) => /^([\w.-]+):/.exec(text)?.[1] ?? []);
  if (/^(psql|mysql|mongosh|redis-cli)$/.test(program))
    return [
      ...named,
      ...texts.flatMap((text, index) =>
        /^(-h|--host)$/.test(texts[index - 1] ?? '') ? text : (/^--host=(.+)/.exec(text)?.[1] ?? []),
      ),
    ];
  const line = [program, ...texts].join(' ');
  return REGISTRIES.filter(([pattern]) => pattern.test(line)).map(([, host]) => host);
}
