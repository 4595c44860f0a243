import {
  type Assignment,
  type Command,
  type ParsedScript,
  parse,
  type Redirection,
  type SyntaxNode,
  type Word,
  type WordPart,
} from 'unbash';
import { memoize } from '../../model/memo';
import { wordSet } from '../../model/words';
import { flatParts, literalWord, type ShellWord, shellWord, variableName } from './words';

export interface Redirect {
  readonly direction: 'read' | 'write';
  readonly target: ShellWord;
}

export interface SimpleCommand {
  readonly assignments: readonly { readonly name: string; readonly raw: string }[];
  readonly words: readonly ShellWord[];
  /** Its words up to a redirect in the midst of them: of `cat < a b`, only `cat`. */
  readonly leading: readonly ShellWord[];
  /** Only those that name a file. */
  readonly redirects: readonly Redirect[];
  /** From its first assignment or word to its last word, as written. */
  readonly raw: string;
}

/** What a command line holds besides simple commands joined by `&&`, `||`, `;`, `|` or a newline. */
export type Construct =
  | 'substitution'
  | 'variable'
  /** An expansion that could turn into any word, or several: an option, say. */
  | 'unbounded-expansion'
  | 'escape'
  | 'redirected-group'
  | 'comment-after-redirect'
  | 'brace-expansion'
  | 'subshell'
  | 'background'
  | 'negation'
  | 'loop-or-branch'
  | 'test'
  | 'literal-heredoc'
  | 'expanding-heredoc'
  | 'other';

export interface CommandLine {
  /** Every simple command, nested ones included, in the order written. */
  readonly commands: readonly SimpleCommand[];
  /** The commands of each pipeline that has more than one. */
  readonly pipelines: readonly (readonly SimpleCommand[])[];
  readonly constructs: ReadonlySet<Construct>;
}

const CONSTRUCTS: Partial<Record<SyntaxNode['type'], Construct>> = {
  Subshell: 'subshell',
  If: 'loop-or-branch',
  For: 'loop-or-branch',
  While: 'loop-or-branch',
  TestCommand: 'test',
};

/** A quoted here-document printed by `cat`, the way agents write commit messages. It is only text. */
const QUOTED_TEXT = /^\$\(cat <<-?\s*(['"])(\w+)\1\n(?:(?!\2\n)[^\n]*\n)*?\2\n\s*\)$/;

/** Set in every shell, and not by the command. */
const SHELL_VARIABLES = wordSet('HOME PWD OLDPWD USER LOGNAME PATH SHELL TMPDIR HOSTNAME UID RANDOM ? $ ! #');

const OVERWRITES_VARIABLES = wordSet('read unset');

/** The shell command of a tool call, taken apart. */
export const commandLine: (text: string) => CommandLine = memoize((text) => {
  const reader = new LineReader(text);
  try {
    reader.script(parse(text));
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    reader.constructs.add('other');
  }
  return { commands: reader.commands, pipelines: reader.pipelines, constructs: reader.constructs };
});

class LineReader {
  readonly commands: SimpleCommand[] = [];
  readonly pipelines: SimpleCommand[][] = [];
  readonly constructs = new Set<Construct>();
  private readonly variables = new Map<string, string>();
  /** The variables that the line is sure to have set, to a literal or to a command's output. */
  private readonly settled = new Map<string, 'literal' | 'output'>();
  /** How many enclosing constructs might skip the current command, or run it in a shell of its own. */
  private doubts = 0;

  constructor(private source: string) {}

  script(script: ParsedScript): void {
    const outer = this.source;
    this.source = script.source ?? outer;
    if (script.errors?.length) this.constructs.add('other');
    this.all(script.commands);
    this.source = outer;
  }

  private all(nodes: readonly (SyntaxNode | undefined)[]): void {
    for (const node of nodes) if (node) this.node(node);
  }

  private node(node: SyntaxNode): void {
    const doubt = isDoubtful(node) ? 1 : 0;
    this.doubts += doubt;
    this.visit(node);
    this.doubts -= doubt;
  }

  private visit(node: SyntaxNode): void {
    if (node.type === 'Command') this.command(node);
    else if (node.type === 'Statement') {
      if (node.background) this.constructs.add('background');
      this.node(node.command);
    } else if (node.type === 'Pipeline') {
      if (node.prefixes.some((prefix) => prefix.type === 'Negation')) this.constructs.add('negation');
      if (node.prefixes.some((prefix) => prefix.type === 'Time' && prefix.posix)) this.constructs.add('other');
      const stages = node.commands.flatMap((stage) => {
        this.node(stage);
        return this.commands.slice(-1);
      });
      if (stages.length > 1) this.pipelines.push(stages);
    } else if (node.type === 'AndOr' || node.type === 'CompoundList') this.all(node.commands);
    else if (node.type === 'Redirected') {
      this.constructs.add('redirected-group');
      this.node(node.command);
      this.commands.push({
        assignments: [],
        words: [],
        leading: [],
        raw: '',
        redirects: this.redirects(node.redirects),
      });
    } else this.compound(node);
  }

  private compound(node: SyntaxNode): void {
    if (node.type !== 'Elif') this.constructs.add(CONSTRUCTS[node.type] ?? 'other');
    if (node.type === 'Coproc') return;
    if (node.type === 'For') {
      const [first] = (node.wordlist ?? []).map((word) => this.word(word));
      this.forget(node.name.value);
      if (first?.path !== undefined) this.variables.set(node.name.value, first.text);
    }
    if ('clause' in node) this.node(node.clause);
    if ('then' in node) this.node(node.then);
    if (node.type === 'If') this.all([...node.elif, node.else]);
    if (node.type === 'Case') this.all(node.items);
    if ('body' in node && typeof node.body === 'object') this.node(node.body);
  }

  private command(node: Command): void {
    const assignments = node.prefix.filter((item) => item.type === 'Assignment');
    for (const assignment of assignments) this.assignment(assignment, !node.name);
    for (const argument of node.args) if (argument.type === 'Assignment') this.assignment(argument, true);
    const written = node.name ? [node.name, ...node.args] : [];
    const words = written.map((word) => (word.type === 'Word' ? this.word(word) : literalWord(word.text)));
    if (OVERWRITES_VARIABLES.has(words[0]?.text ?? '')) for (const { text } of words) this.forget(text);
    const cut = node.name && node.redirects.find(({ pos }) => pos > (node.name?.pos ?? 0));
    const [first, last] = [assignments[0] ?? written[0], written.at(-1) ?? assignments.at(-1)];
    this.commands.push({
      assignments: assignments.map(({ name, text }) => ({ name, raw: text })),
      words,
      leading: cut ? words.filter((_, index) => (written[index]?.pos ?? 0) < cut.pos) : words,
      redirects: this.redirects(node.redirects),
      raw: this.source.slice(first?.pos ?? node.pos, last?.end ?? node.end),
    });
  }

  private assignment({ name, value, append }: Assignment, lasts: boolean): void {
    const word = value.type === 'Word' ? this.word(value, lasts || !value.text.startsWith('"')) : undefined;
    if (!word) this.constructs.add('other');
    if (!lasts) return;
    const start = append ? this.variables.get(name) : '';
    const text = start === undefined || word?.path === undefined ? undefined : start + word.path;
    this.forget(name);
    if (text !== undefined) this.variables.set(name, text);
    if (word && this.doubts === 0 && !word.raw.startsWith('~'))
      this.settled.set(name, text === undefined ? 'output' : 'literal');
  }

  private forget(name: string): void {
    this.variables.delete(name);
    this.settled.delete(name);
  }

  private redirects(redirections: readonly Redirection[]): Redirect[] {
    return redirections.flatMap((redirection): Redirect[] => {
      if (redirection.type === 'HereDoc') {
        this.constructs.add(redirection.delimiter?.quoted ? 'literal-heredoc' : 'expanding-heredoc');
        for (const part of redirection.body.parts ?? []) if ('script' in part && part.script) this.script(part.script);
        return [];
      }
      if (/^[ \t]+#/.test(this.source.slice(redirection.end))) this.constructs.add('comment-after-redirect');
      const target = redirection.target && this.word(redirection.target);
      const isDescriptor = redirection.operator.endsWith('&') && /^[\d-]+$/.test(target?.text ?? '');
      if (!target || redirection.type === 'HereString' || isDescriptor || /^\/dev\/(null|std\w+)$/.test(target.text))
        return [];
      if (redirection.operator === '<>' || redirections.some(({ type }) => type === 'HereString'))
        this.constructs.add('other');
      if (target.hasVariable && !/^"[^"]*"$/.test(target.raw)) this.constructs.add('unbounded-expansion');
      return [{ direction: redirection.operator === '<' ? 'read' : 'write', target }];
    });
  }

  private word(word: Word, isAssigned = false): ShellWord {
    const amidText = partsAmidText(word);
    if (/\\[ \t]/.test(word.text.replace(/'[^']*'|"(?:[^"\\]|\\.)*"/gs, ''))) this.constructs.add('escape');
    for (const part of flatParts(word)) {
      const isContained = isAssigned || amidText.includes(part);
      const name = variableName(part);
      if (name !== undefined) this.constructs.add('variable');
      if (name !== undefined && !this.isBounded(part, isContained)) this.constructs.add('unbounded-expansion');
      if (part.type === 'AnsiCQuoted') this.constructs.add('escape');
      if (part.type === 'BraceExpansion') this.constructs.add('brace-expansion');
      if (part.type === 'ArithmeticExpansion')
        this.constructs.add(/^\$\(\([\d\s+*/%()-]+$/.test(part.text) ? 'variable' : 'other');
      if (!('script' in part) || QUOTED_TEXT.test(part.text)) continue;
      this.constructs.add('substitution');
      if (!isContained) this.constructs.add('unbounded-expansion');
      this.doubts += 1;
      if (part.script) this.script(part.script);
      this.doubts -= 1;
    }
    return shellWord(word, this.variables);
  }

  private isBounded({ type, text }: WordPart, isContained: boolean): boolean {
    if (type !== 'SimpleExpansion') return false;
    const name = text.slice(1);
    const value = this.settled.get(name);
    return name === 'HOME' || value === 'literal' || (isContained && (value === 'output' || SHELL_VARIABLES.has(name)));
  }
}

function isDoubtful(node: SyntaxNode): boolean {
  if (node.type === 'AndOr') return node.operators.includes('||');
  return node.type === 'Pipeline' ? node.commands.length > 1 : node.type in CONSTRUCTS;
}

/** The parts that share their double quotes with literal text. */
function partsAmidText(word: Word): readonly WordPart[] {
  return (word.parts ?? []).flatMap((part) =>
    part.type === 'DoubleQuoted' && part.parts.some(({ type }) => type === 'Literal') ? part.parts : [],
  );
}
