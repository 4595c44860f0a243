import { stringInput, type ToolCall } from '../../model/decision';
import type { Location } from '../../model/location';
import { remembered } from '../../model/memo';
import { matchesWildcard } from '../../syntax/wildcard';
import { commandLine } from '../shell/command-line';
import type { Site } from '../site';
import { type BashPattern, bashPattern, catches, catchesRemoval, type Reader } from './bash-rules';
import { withHomeFilledIn } from './legibility';
import { PathRules } from './path-rules';
import type { Rule, RuleList } from './rule';
import { namesOfTool, SHELL_TOOLS } from './vocabulary';

/** Inputs that a rule cannot test as `name:value`, because the rule's own syntax is about them. */
const MAIN_INPUTS = ['command', 'file_path', 'notebook_path', 'path', 'url'];

function byList<T>(): Record<RuleList, Map<string, T>> {
  return { deny: new Map(), ask: new Map(), allow: new Map() };
}

interface Besides {
  readonly extraDirectories: readonly string[];
  readonly grantsSetAside: readonly Rule[];
  /** Paths that another setting opens as an allow rule would. */
  readonly impliedGrants: readonly Rule[];
}

/** The permission rules in force, indexed for matching. */
export class Rules {
  /** Where the rules stand that can match nothing that they were meant to. */
  readonly dead = new Set<Location>();
  private readonly byTool = byList<readonly Rule[]>();
  private readonly byAccess = byList<PathRules>();

  constructor(
    readonly all: readonly Rule[],
    private readonly site: Site,
    private readonly besides: Besides = { extraDirectories: [], grantsSetAside: [], impliedGrants: [] },
  ) {}

  /** The rules with paths or domains that the sandbox takes over. It takes even the grants that permissions set aside. */
  forSandbox(list: RuleList, tool: string): (Rule & { readonly content: string })[] {
    return [...this.all, ...this.besides.grantsSetAside].filter(
      (rule): rule is Rule & { content: string } =>
        rule.list === list && rule.tool === tool && rule.content !== undefined,
    );
  }

  /** The rules of a list that name the tool, whatever they hold in parentheses. */
  naming(list: RuleList, tool: string): readonly Rule[] {
    return remembered(this.byTool[list], tool, () =>
      this.all.filter((rule) => rule.list === list && namesTool(rule, tool)),
    );
  }

  bare(list: RuleList, tool: string): Rule | undefined {
    return this.naming(list, tool).find((rule) => rule.content === undefined);
  }

  /** A rule that matches by anything other than a path. Allow rules for the shell are matched part by part elsewhere. */
  scoped(list: RuleList, call: ToolCall): Rule | undefined {
    const first = (among: RuleList): Rule | undefined =>
      this.naming(among, call.tool).find((rule) => matchesContent(rule, call, this.site.home));
    const match = first(list);
    const command = SHELL_TOOLS.has(call.tool) ? (stringInput(call, 'command') ?? '') : '';
    if (match && list === 'deny' && this.yieldsToAsk(call.tool, command)) return undefined;
    if (match || list === 'allow' || !command.includes('$HOME') || first('ask')) return match;
    return this.naming(list, call.tool).find(({ content }) => content && catchesRemoval(bashPattern(content), command));
  }

  /** An ask rule that spells out a command comes before a deny rule with a wildcard. */
  private yieldsToAsk(tool: string, command: string): boolean {
    const catching = (list: 'deny' | 'ask', text: string): BashPattern[] =>
      this.naming(list, tool)
        .flatMap(({ content }) => (content === undefined ? [] : bashPattern(content)))
        .filter((pattern) => catches(pattern, text, list));
    const isSpelledOut = (list: 'deny' | 'ask', text: string): boolean =>
      catching(list, text).some(({ isExact }) => isExact);
    return (
      isSpelledOut('ask', command) &&
      !isSpelledOut('deny', command) &&
      commandLine(command).commands.every(({ raw }) => isSpelledOut('ask', raw) || catching('deny', raw).length === 0)
    );
  }

  onPath(list: RuleList, access: 'Read' | 'Edit', path: string): Rule | undefined {
    const { extraDirectories, impliedGrants } = this.besides;
    const rules = remembered(
      this.byAccess[list],
      access,
      () =>
        new PathRules(
          [...this.all, ...impliedGrants].filter(
            (rule) => rule.list === list && rule.tool === access && rule.content !== undefined,
          ),
          this.site,
          { anyDepth: list !== 'allow', extraDirectories: list === 'allow' ? [] : extraDirectories },
        ),
    );
    return rules.match(path);
  }
}

export function namesTool(
  { tool: name, list, content }: Pick<Rule, 'tool' | 'list' | 'content'>,
  tool: string,
): boolean {
  if (!name.includes('*'))
    return namesOfTool(tool).includes(name) || (/^mcp__(?!.*__)/.test(name) && tool.startsWith(`${name}__`));
  return content === undefined && (list !== 'allow' || /^mcp__[^*]+__/.test(name)) && matchesWildcard(name, tool);
}

export function matchesContent(
  { content, list }: Pick<Rule, 'content' | 'list'>,
  call: ToolCall,
  home: string,
  reader?: Reader,
): boolean {
  if (content === undefined) return false;
  const [, parameter = '', value = ''] = (content.includes(':') && /^(\w+):(.+)$/.exec(content)) || [];
  const given =
    Object.hasOwn(call.input, parameter) && !MAIN_INPUTS.includes(parameter) ? call.input[parameter] : undefined;
  if (list !== 'allow' && given !== undefined && matchesWildcard(value, String(given))) return true;
  if (SHELL_TOOLS.has(call.tool))
    return (
      list !== 'allow' &&
      catches(bashPattern(content), withHomeFilledIn(stringInput(call, 'command') ?? '', home), reader ?? list)
    );
  if (call.tool === 'WebFetch') return parameter === 'domain' && matchesDomain(value, hostOf(call));
  if (call.tool === 'Skill') return list !== 'ask' && matchesSkill(content, stringInput(call, 'skill') ?? '');
  return (
    call.tool === 'Agent' && list !== 'ask' && content === (stringInput(call, 'subagent_type') ?? 'general-purpose')
  );
}

/** A name, or the start of one before ` *` or `:*`. A star anywhere else is an ordinary character. */
function matchesSkill(pattern: string, skill: string): boolean {
  const [wanted, name] = [pattern.replace(/^\//, ''), skill.replace(/^\//, '')];
  return /[ :]\*$/.test(wanted) ? name.startsWith(wanted.slice(0, -2)) : name === wanted;
}

export function hostOf(call: ToolCall): string {
  const url = stringInput(call, 'url') ?? '';
  return URL.canParse(url) ? new URL(url).hostname.replace(/\.$/, '') : '';
}

/** A leading `*.` spans any number of labels; a star elsewhere stays within one. */
export function matchesDomain(pattern: string, host: string): boolean {
  if (pattern === '*') return true;
  const wanted = pattern.toLowerCase().split('.');
  const labels = host.split('.');
  const tail = wanted[0] === '*' && labels.length > wanted.length ? labels.slice(-wanted.length) : labels;
  return tail.length === wanted.length && wanted.every((label, index) => matchesWildcard(label, tail[index] ?? ''));
}
