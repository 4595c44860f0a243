import { type Diagnostic, fault, note } from '../../model/diagnostic';
import { absolutePath } from '../../model/paths';
import { code, listOf } from '../../model/words';
import { callOn } from '../calls';
import { nearest } from '../shapes';
import type { Site } from '../site';
import { anchorOf, withPlainBrackets } from './path-rules';
import { parseRule, type Rule } from './rule';
import type { Rules } from './rules';
import { RETIRED_TOOLS, TOOLS } from './vocabulary';

export type WrittenRule = Omit<Rule, 'tool' | 'content'>;

interface Flaw {
  readonly why: string;
  /** Rules that do what this one was meant to. */
  readonly meant?: readonly string[];
  readonly cure?: string;
  /** It does match something, only not what its author thinks. */
  readonly misleads?: boolean;
  readonly harmless?: boolean;
}

const PATH_TOOL_FOR: Readonly<Record<string, string>> = {
  Write: 'Edit',
  MultiEdit: 'Edit',
  NotebookEdit: 'Edit',
  Grep: 'Read',
  Glob: 'Read',
  LS: 'Read',
  NotebookRead: 'Read',
};
const SYSTEM_FOLDER = /^\/(?:home|Users|root|etc|usr|var|tmp|opt|private|mnt|Volumes|Library|System|proc|dev)(?:\/|$)/;
const HOME_FOLDER = /^(?:\.\/|\*\*\/)?(\.(?:ssh|aws|gnupg|kube|azure|config\/gcloud)\/.*)$/;

/** Why a rule can never do its job, if so. It costs nothing where it only allows, or where a working rule covers for it. */
export function ruleDiagnostic(written: WrittenRule, working: Rules, site: Site): Diagnostic | undefined {
  const flaw = flawOf(written, site);
  if (!flaw) return undefined;
  const stand =
    written.list === 'allow' ? [] : (flaw.meant ?? []).map((meant) => standIn(meant, written, working, site));
  const [cover] = stand.every(Boolean) ? stand : [];
  if (cover && flaw.harmless) return undefined;
  const cure = cover
    ? `${code(cover.text)} already does its job, so it can go.`
    : (flaw.cure ?? (flaw.meant ? `Write ${listOf(flaw.meant.map(code))}.` : 'Remove it.'));
  const message = `The ${written.list} rule ${code(written.text)} ${flaw.misleads ? '' : 'matches nothing: '}${flaw.why}. ${cure}`;
  return (cover || flaw.harmless || written.list === 'allow' ? note : fault)(
    flaw.misleads ? 'rule-misleading' : 'rule-dead',
    message,
    written.at,
  );
}

/** A working rule that stops a typical call of the kind that `meant` describes. */
function standIn(meant: string, written: WrittenRule, working: Rules, site: Site): Rule | undefined {
  const { tool = '', content } = parseRule(meant) ?? {};
  const lists = written.list === 'ask' ? (['deny', 'ask'] as const) : (['deny'] as const);
  const sample = (content ?? '').replace(/:\*$/, ' x').replace(/\*+/g, 'x');
  const { root, pattern } = anchorOf(sample, written, site);
  const path = absolutePath(`./${pattern}`, root, site.home);
  const call = callOn(tool.replaceAll('*', 'x'), sample.replace(/^domain:/, 'https://'));
  const byPath = (list: 'deny' | 'ask'): Rule | undefined =>
    tool === 'Read' || tool === 'Edit'
      ? (working.onPath(list, tool, path) ?? (list === 'deny' ? working.onPath(list, 'Read', path) : undefined))
      : undefined;
  return lists
    .map((list) => working.bare(list, call.tool) ?? byPath(list) ?? working.scoped(list, call))
    .find((rule) => rule && rule.text !== written.text);
}

function flawOf(written: WrittenRule, site: Site): Flaw | undefined {
  const { text, list } = written;
  const rule = parseRule(text);
  if (!rule) return malformed(text);
  const { tool, content } = rule;
  if (tool.includes('*') && list === 'allow' && !/^mcp__[^*]+__/.test(tool))
    return { why: 'an allow rule cannot have a wildcard for the tool or server', cure: 'Name each one.' };
  if (tool.startsWith('mcp__'))
    return tool.includes('.*')
      ? { why: 'rules are not regular expressions', meant: [tool.replaceAll('.*', '*')] }
      : undefined;
  if (tool.includes('*'))
    return content === undefined
      ? undefined
      : { why: 'a wildcard for the tool takes nothing in parentheses', cure: 'Name the tool.' };
  if (content !== undefined && Object.hasOwn(PATH_TOOL_FOR, tool)) {
    const meant = `${PATH_TOOL_FOR[tool]}(${content})`;
    return {
      why: 'only `Read` and `Edit` rules take a path',
      meant: flawOf({ ...written, text: meant }, site)?.meant ?? [meant],
    };
  }
  if (!TOOLS.includes(tool)) return unknownTool(tool, content);
  if (content === undefined) return undefined;
  if (tool === 'Read' || tool === 'Edit') return pathFlaw(tool, content, written, site);
  if (tool === 'Bash') return bashFlaw(content.trim(), list);
  if (tool === 'WebFetch' && !/^domain:[^/]+$/.test(content))
    return {
      why: 'it takes `domain:` and a host name',
      meant: [`WebFetch(domain:${content.replace(/^(domain:|url:)?(\w+:\/\/)?|\/.*$/g, '')})`],
    };
  if (tool === 'WebSearch') return { why: 'that tool takes nothing in parentheses', meant: [tool] };
  if (list === 'ask' && /^(Agent|Task|Skill)$/.test(tool) && !/^\w+:(?!\*$)/.test(content))
    return tool === 'Skill'
      ? {
          why: 'an ask rule cannot single out a skill by its name alone',
          meant: [`Skill(skill:${content.replace(/^\/|[ :](?=\*$)/g, '')})`],
        }
      : {
          why: 'an ask rule cannot single out a subagent by its name alone',
          meant: [`Agent(subagent_type:${content})`],
        };
  return tool === 'Skill' && /^[^*:]*[^ :*]\*$/.test(content)
    ? { why: 'a star counts only after a colon or a space', meant: [`Skill(${content.slice(0, -1)}:*)`] }
    : undefined;
}

function malformed(text: string): Flaw {
  const withStarInside = text.trim().replace(/\)(:?\*)$/, '$1)');
  const [, tool, content = ''] = /^([\w*-]+)\s*\(([\s\S]*?)\)?$/.exec(withStarInside) ?? [];
  if (tool?.startsWith('mcp__')) return { why: 'an MCP rule takes no parentheses', meant: [tool] };
  if (tool) return { why: 'it is not of the form `Tool(pattern)`', meant: [content ? `${tool}(${content})` : tool] };
  return {
    why: 'it does not name a tool',
    meant: text.trim() ? [TOOLS.includes(text.trim()) ? text.trim() : `Bash(${text.trim()})`] : undefined,
  };
}

function unknownTool(tool: string, content: string | undefined): Flaw {
  if (RETIRED_TOOLS.has(tool)) return { why: `the ${tool} tool no longer exists`, harmless: true };
  const meant = nearest(tool, TOOLS);
  const why = `there is no tool ${code(tool)}`;
  if (meant) return { why, meant: [content === undefined ? meant : `${meant}(${content})`] };
  if (content === undefined && /[./]/.test(tool)) return { why, meant: [`Read(${tool})`] };
  // A bare name may be a tool of a newer release.
  return {
    why,
    harmless: content === undefined && /^[A-Z]/.test(tool),
    cure: 'Use `Bash(…)` for commands, and `Read(…)` or `Edit(…)` for files.',
  };
}

function pathFlaw(tool: string, content: string, written: WrittenRule, site: Site): Flaw | undefined {
  const as = (...patterns: string[]): string[] => patterns.map((pattern) => `${tool}(${pattern})`);
  const [, before, choices, after] = /^([^{]*)\{([^{}]*,[^{}]*)\}(.*)$/.exec(content) ?? [];
  if (content !== content.trimStart())
    return { why: 'the spaces count as part of the path', meant: as(content.trim()) };
  if (/^\$\{?HOME\b/.test(content))
    return { why: 'variables are not expanded', meant: as(content.replace(/^\$\{?HOME\}?/, '~')) };
  if (/^\$\{?CLAUDE_PROJECT_DIR\b/.test(content))
    return { why: 'variables are not expanded', meant: as(content.replace(/^\$\{?\w+\}?/, '.')) };
  if (choices)
    return {
      why: 'braces are not expanded',
      meant: as(...choices.split(',').map((choice) => `${before}${choice}${after}`)),
    };
  if (withPlainBrackets(content) !== content)
    return {
      misleads: true,
      why: 'misses what it was meant for: brackets only list characters, and know no `!`, `^` or named class',
      cure: 'Use `*` there, and make an exception with a rule after it whose path starts with `!`.',
    };
  if (content.startsWith('../'))
    return { why: 'a rule cannot climb out of the project with `..`', cure: 'Write the path from `~/` or from `//`.' };
  if (SYSTEM_FOLDER.test(content) && !site.files.stat(`${site.project}/${content.split('/')[1]}`)) {
    const start = written.layer === 'user' ? site.userFolder : '<project>';
    return {
      misleads: true,
      why: `really names ${code(start + content)}: one slash is not the root of the disk`,
      meant: as(`/${content}`),
    };
  }
  if (written.layer === 'user' && /^\/(?:\.env|secrets?\b|\*\*\/)/.test(content))
    return {
      misleads: true,
      why: `really names ${code(site.userFolder + content)}: in user settings one slash starts there`,
      meant: as(content.slice(1)),
    };
  const inHome = written.list === 'allow' ? undefined : HOME_FOLDER.exec(content)?.[1];
  if (inHome === undefined) return undefined;
  return {
    misleads: true,
    harmless: true,
    why: `reaches only into the project, so ${code(`~/${inHome.split('/')[0]}`)} is not covered`,
    meant: as(`~/${inHome}`),
  };
}

function bashFlaw(pattern: string, list: Rule['list']): Flaw | undefined {
  const as = (content: string): string[] => [`Bash(${content})`];
  const unquoted = pattern.replace(/"[^"]*"|'[^']*'/g, '');
  const body = pattern.replace(/:\*$/, '');
  if (pattern === ':*') return { why: 'the prefix is empty', meant: ['Bash'] };
  if (/^command:(?!\*$)/.test(pattern))
    return { why: 'the command is written without `command:`', meant: as(pattern.slice('command:'.length)) };
  if (/^[\w -]+:\*./.test(pattern) && !/\brun\b/.test(pattern))
    return {
      why: '`:*` works only at the very end',
      meant: as(
        pattern
          .replace(/:\*\s*/g, ' * ')
          .replace(/\s*\|\s*/g, ' | ')
          .trim(),
      ),
    };
  if (/^(?!rm(?:dir)?\b)[\w.-]+ .*\$HOME\b/.test(pattern) && pattern.includes('*'))
    return {
      misleads: true,
      why: 'misses plain uses of `$HOME`, which Claude Code replaces by the path before it matches',
      cure: 'Write the path of the home folder in its place.',
    };
  if (list === 'allow' || !pattern.includes('*')) return undefined;
  if (body !== pattern && /^[^*]*(?:\w=|^\w+\.| )$/.test(body))
    return { why: '`:*` stands for a space and more words, never for the rest of a word', meant: as(`${body}*`) };
  if (/(^|[\s*])>/.test(unquoted))
    return {
      why: 'rules with a wildcard do not see the redirects of a command',
      cure: 'Guard the file with an `Edit(…)` rule.',
    };
  if (/&&|\|\|/.test(unquoted))
    return {
      why: 'each command of a chain is matched on its own',
      cure: 'Write one rule for the dangerous command alone.',
    };
  if (body !== pattern && body.includes('*'))
    return { why: 'before `:*`, a star is an ordinary character', meant: as(`${body.replace(/\*$/, '')}*`) };
  const spaced = body.replace(/\s*\|\s*/g, ' | ');
  if (body === pattern)
    return /[^\s*]\||\|[^\s*]/.test(unquoted) && !/\(.*\|.*\)/.test(unquoted)
      ? { why: 'a pipeline is matched with a space on each side of the `|`', meant: as(spaced) }
      : undefined;
  return unquoted.includes('|')
    ? {
        misleads: true,
        why: 'allows for no arguments before the pipe',
        meant: as(`${spaced.replaceAll(' | ', ' * | ')}*`),
      }
    : undefined;
}
