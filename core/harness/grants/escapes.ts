import { basename } from 'pathe';
import { memoize } from '../../model/memo';
import { code } from '../../model/words';
import { bashPattern } from '../claude/bash-rules';
import { parseRule } from '../claude/rule';
import { approvesPart } from '../claude/shell-approval';
import { asScript } from '../codex/script';
import { commandLine } from '../shell/command-line';
import { ANY_CODE, ANY_COMMAND, ROUTES, type Route } from './routes';

/** A command that an allow rule approves, and that runs whatever its author likes. */
export interface Escape {
  readonly command: string;
  /** A clause, such as "`awk` runs any command through `system()`". */
  readonly why: string;
}

/** The words that turn the start of a command into an escape. */
interface Ending {
  readonly more: readonly string[];
  readonly why: string;
}

const MOST_PREFIXES = 200;
const MOST_LAUNCHERS = 8;
const EVERYTHING: Escape = { command: ANY_COMMAND, why: 'it approves every command' };
/** Options whose value is the next word, which is therefore no subcommand, script or command. */
const VALUED =
  /^(?:-[CFuvnIwWX]|--(?:with|python|project|directory|package|from|extra|group|env-file|filter|prefix|git-dir|work-tree|user|file|import|require))$/;
/** After one of these, a program does one fixed job. */
const FIXED_JOB = /^(?:--(?:version|help|test|check|get[\w-]*|list|sandbox|abort|continue|skip)|-V)$/;
const FIXED_JOB_OF: Readonly<Record<string, RegExp>> = {
  bash: /^-n$/,
  sh: /^-n$/,
  zsh: /^-n$/,
  node: /^-[cv]$/,
  php: /^-[lv]$/,
  ruby: /^-c$/,
  command: /^-v$/,
  git: /^-l$/,
};

/**
 * The ways in which a Claude Code allow rule, such as `Bash(git *)`, runs any command given; the plainest first. None
 * means that it hands out no shell. Running the project's own code, as `Bash(npm test *)` does, is not counted.
 */
export const escapesOfRule: (rule: string) => readonly Escape[] = memoize((rule) => {
  const syntax = parseRule(rule);
  if (syntax?.tool !== 'Bash') return [];
  const { content } = syntax;
  if (content === undefined) return [EVERYTHING];
  if (bashPattern(content).isExact) return throughInput(content.trim());
  const [fixed = '', ...later] = content
    .trim()
    .replace(/:\*$/, ' *')
    .replace(/[ \t]+/g, ' ')
    .split('*');
  return startingWith(fixed)
    .map(({ command, why }) => ({ command: [command, ...later].join(' ').replace(/ +/g, ' ').trim(), why }))
    .filter(({ command }) => commandLine(command).commands.some((part) => approvesPart(syntax, part)));
}, 25_000);

/** The same for the pattern of a Codex `prefix_rule`: the words that each position accepts. */
export function escapesOfPrefix(pattern: readonly (readonly string[])[]): Escape[] {
  const count = pattern.reduce((product, choices) => Math.min(product * choices.length, MOST_PREFIXES), 1);
  // The nth combination, counted so that the program varies fastest.
  const prefixes = Array.from({ length: count }, (_, nth) => {
    let rest = nth;
    return pattern.map((choices) => {
      const word = choices[rest % choices.length] ?? '';
      rest = Math.floor(rest / choices.length);
      return word;
    });
  });
  return prefixes.flatMap((prefix) =>
    endingsOf(prefix).map(({ more, why }) => ({ command: asScript([...prefix, ...more]), why })),
  );
}

/** An interpreter without a script takes its code from a pipe, so even an exact rule can hand out a shell. */
function throughInput(command: string): Escape[] {
  const [, program] = /^(\S+)(?: -s?)?$/.exec(command) ?? [];
  const route = routesOf(program ?? '').find((one) => one.kind === 'interpreter');
  if (!route) return [];
  return [
    { command: `echo '${route.code}' | ${command}`, why: `${code(command)} runs the code that is piped into it` },
  ];
}

/** Escapes that begin with the text, which may stop inside a word or a quotation. */
function startingWith(fixed: string): Escape[] {
  const [, whole = '', partial = ''] = /^((?:(?:[^\s'"]|'[^']*'|"[^"]*")+ )*)(.*)$/s.exec(fixed) ?? [];
  const continued = (start: string): Escape[] =>
    endingsOf(commandLine(start).commands[0]?.words.map(({ text }) => text) ?? []).map(({ more, why }) => ({
      command: `${start}${asScript(more)}`,
      why,
    }));
  if (partial === '') return whole === '' ? [EVERYTHING, ...continued('')] : continued(whole);
  const quote = /^(['"])(?!.*\1)/s.exec(partial)?.[1];
  if (quote)
    return continued(whole)
      .filter(({ command }) => [ANY_COMMAND, `'${ANY_CODE}'`].includes(command.slice(whole.length)))
      .map(({ why }) => ({ command: `${fixed}${partial.trim() === quote ? '' : '; '}${ANY_CODE}${quote}`, why }));
  return [...continued(`${fixed} `), ...continued(whole).filter(({ command }) => command.startsWith(fixed))];
}

const routesOf: (program: string) => readonly Route[] = memoize((program) => {
  const name = basename(program).replace(/\.exe$|(?<=^python)[\d.]+$/g, '');
  return ROUTES.filter(({ start }) => start[0] === name);
});

function endingsOf(argv: readonly string[], depth = 0): Ending[] {
  const [program, ...rest] = argv;
  if (program === undefined)
    return ROUTES.flatMap((route) =>
      endingsAfter(route, [], depth).map(({ more, why }) => ({ more: [...route.start, ...more], why })),
    );
  return routesOf(program).flatMap((route) => {
    let left = rest;
    for (const [index, subcommand] of route.start.slice(1).entries()) {
      const [given, ...after] = withoutOptions(left);
      if (given === undefined && !left.some((word) => FIXED_JOB.test(word)))
        return endingsAfter(route, [], depth).map(({ more, why }) => ({
          more: [...valueFor(left), ...route.start.slice(index + 1), ...more],
          why,
        }));
      if (given !== subcommand) return [];
      left = after;
    }
    return endingsAfter(route, left, depth);
  });
}

/** The endings of a command that has come as far as the route's start, and then has `given`. */
function endingsAfter(route: Route, given: readonly string[], depth: number): Ending[] {
  const why = `${code(route.start.join(' '))} ${route.why}`;
  const operands = withoutOptions(given);
  const own = given.slice(0, given.length - operands.length);
  const ownFixedJob = FIXED_JOB_OF[route.start[0] ?? ''];
  if (own.some((word) => FIXED_JOB.test(word) || ownFixedJob?.test(word))) return [];
  const ending = (...more: readonly string[]): Ending => ({ more, why });
  if (route.kind === 'launcher') {
    const inner = withoutOptions(operands.slice(route.operands.length));
    if (inner.length > 0) return depth < MOST_LAUNCHERS ? endingsOf(inner, depth + 1) : [];
    return [ending(...valueFor(given), ...route.operands.slice(operands.length), ANY_COMMAND)];
  }
  if (route.kind === 'option') {
    const isClosed = route.first ? operands.length > 0 : given.includes('--');
    const value = route.first ? valueFor(given) : [];
    return isClosed ? [] : route.tails.map((tail) => ending(...value, ...tail));
  }
  if (operands.length > 0) return [];
  if (given.at(-1) === '-m') return [ending('timeit', route.code)];
  if (given.at(-1) === '-') return [];
  if (route.flags.includes(given.at(-1) ?? '')) return [ending(route.code)];
  return [ending(...valueFor(given), route.flags[0] ?? '', route.code), ending(...valueFor(given), '/tmp/any-script')];
}

function withoutOptions(argv: readonly string[]): string[] {
  let index = 0;
  while (/^(?:-|\w+=)/.test(argv[index] ?? '')) index += VALUED.test(argv[index] ?? '') ? 2 : 1;
  return argv.slice(index);
}

/** A rule such as `git -C *` stops where an option still wants its value. */
function valueFor(given: readonly string[]): string[] {
  return VALUED.test(given.at(-1) ?? '') ? ['.'] : [];
}
