import { wordSet } from '../../model/words';
import { boundByLoops, type Expression, type Statement, walk } from '../../syntax/python/ast';
import { type ParsedModule, parsePython } from '../../syntax/python/parse';
import { SyntaxProblem } from '../../syntax/python/problem';
import type { Token } from '../../syntax/python/tokens';
import { BYTE_ORDER_MARK } from '../../syntax/source';

const PYTHON_ONLY = wordSet(
  'as assert async await class del except finally from global import is nonlocal raise try while with yield := @',
);
const DOUBTFUL_TOKENS = wordSet('... -> / /= **=');
const NESTING: Readonly<Record<string, number>> = { '(': 1, '[': 1, '{': 1, ')': -1, ']': -1, '}': -1 };
const TAKES_BARE_TUPLE = /^(?:[-+*%|&^]?=|return|lambda)$/;
/** Python's own formats have widths and names, and Starlark's have none. */
const RICH_FORMAT = { '%': /^(?:[^%]|%[sd%])*%(?![sd%])/, format: /\{[^{}]*[:!.[]/ };
/** Methods that mean the same in both languages. */
const SHARED_METHODS = wordSet(`
  append endswith extend format get insert items join keys lower lstrip partition removeprefix removesuffix replace
  rstrip setdefault split splitlines startswith strip update upper values`);
/** Built into the Starlark of Codex, with a meaning that we do not model. */
const DOUBTFUL_NAMES = wordSet('abs bytes chr dir float getattr hasattr hash ord repr type');

/** Between tokens, a tab may stand only in a comment, or between statements on a line with no code. */
function strayTab(text: string, before: Token | undefined, to: number): number | undefined {
  const from = before ? (before.literal?.end ?? before.offset + before.text.length) : 0;
  const start = !before || before.type === 'newline' ? Math.max(from, text.lastIndexOf('\n', to - 1)) : from;
  const found = /^[^#\n]*\t/m.exec(text.slice(start, to));
  return found ? start + found.index : undefined;
}

/** Outside brackets, a comma may stand only in an assignment, a `return`, or among the names of a loop. */
function checkCommas(tokens: readonly Token[]): void {
  let depth = 0;
  let isAllowed = false;
  let stray: number | undefined;
  for (const { type, text: word, offset } of tokens) {
    if (type === 'operator') depth += NESTING[word] ?? 0;
    if (depth > 0) continue;
    if (word === ',' && !isAllowed) stray ??= offset;
    isAllowed ||= TAKES_BARE_TUPLE.test(word);
    if (isAllowed || word === 'in') stray = undefined;
    const endsStatement = type === 'newline' || word === ';';
    if (stray !== undefined && (endsStatement || word === ':'))
      throw new SyntaxProblem(
        'a comma cannot stand here; write one call to a line, or a list in square brackets',
        stray,
      );
    if (endsStatement) isAllowed = false;
  }
}

function checkTokens(text: string, tokens: readonly Token[]): void {
  for (let index = 0; index < tokens.length; index++) {
    const { type, text: word, offset, literal } = tokens[index] as Token;
    if (PYTHON_ONLY.has(word)) throw new SyntaxProblem(`Starlark has no \`${word}\``, offset);
    if (word === 'load') throw new SyntaxProblem('Codex has no `load`; each rules file stands alone', offset);
    if (type === 'name' && /\W/.test(word)) throw new SyntaxProblem(`the name \`${word}\` is not ASCII`, offset);
    if (DOUBTFUL_TOKENS.has(word)) throw new SyntaxProblem(`\`${word}\` is not modelled`, offset, true);
    if (literal && tokens[index - 1]?.literal)
      throw new SyntaxProblem('two strings follow each other; put a comma or a `+` between them', offset);
    const isDoubtful = literal
      ? literal.prefix !== '' && !/^(r|f|fr)$/.test(text.slice(offset, offset + literal.prefix.length))
      : type === 'number' && word.includes('_');
    if (isDoubtful) throw new SyntaxProblem('this way of writing a value is not modelled', offset, true);
    if (word === ',' && tokens[index + 1]?.type === 'newline')
      throw new SyntaxProblem('a statement cannot end with a comma; remove it', offset);
    const tab = strayTab(text, tokens[index - 1], offset);
    if (tab !== undefined) throw new SyntaxProblem('Starlark takes no tabs; write spaces', tab);
  }
  checkCommas(tokens);
}

/** What Starlark certainly rejects in a node that Python accepts. */
function errorIn(node: Expression | Statement): string | undefined {
  if (node.kind === 'set' || (node.kind === 'comprehension' && node.into === 'set'))
    return 'Starlark has no sets in braces; write a list';
  if (node.kind === 'comprehension' && node.into === 'generator')
    return 'Starlark has no generator expressions; put it in square brackets';
  if (node.kind === 'compare' && node.operators.length > 1) return 'Starlark cannot chain comparisons; use `and`';
  if (node.kind === 'binary' && node.operator === '**') return 'Starlark has no `**` operator';
  if (node.kind === 'dict') {
    const keys = node.entries.flatMap(({ key }) => (key?.kind === 'constant' ? [key.value] : []));
    if (new Set(keys).size < keys.length) return 'a key stands twice in this dictionary; remove one';
  }
  return undefined;
}

function hasRichFormat(template: Expression, way: keyof typeof RICH_FORMAT): boolean {
  return template.kind === 'constant' && RICH_FORMAT[way].test(String(template.value));
}

function isDoubtful(node: Expression | Statement): boolean {
  if (node.kind === 'attribute')
    return !SHARED_METHODS.has(node.name) || (node.name === 'format' && hasRichFormat(node.target, 'format'));
  if (node.kind === 'binary') return node.operator === '%' && hasRichFormat(node.left, '%');
  // Most methods take their arguments by position alone.
  if (node.kind === 'call' && node.callee.kind === 'attribute')
    return node.callee.name !== 'format' && node.args.some(({ name }) => name !== undefined);
  if (node.kind === 'list' || node.kind === 'tuple') return node.items.some((item) => item.kind === 'starred');
  if (node.kind === 'dict') return node.entries.some((entry) => !entry.key);
  if (node.kind === 'assign') return node.targets.length > 1 || node.targets.some((target) => target.kind === 'slice');
  if (node.kind === 'for') return node.orElse.length > 0;
  if (node.kind === 'function') return node.definition.annotations.length > 0;
  if (node.kind === 'template')
    return node.pieces.some(
      (piece) => typeof piece !== 'string' && (piece.value.kind !== 'name' || piece.conversion || piece.format),
    );
  return node.kind === 'declare' || node.kind === 'match' || node.kind === 'float';
}

/** Starlark resolves every name before it runs anything, so one that is bound nowhere is an error even if unused. */
function checkTree({ body, names }: ParsedModule, predefined: ReadonlySet<string>): SyntaxProblem | undefined {
  let problem: SyntaxProblem | undefined;
  let offset = 0;
  const check = (tree: unknown, visible: readonly ReadonlySet<string>[]): void =>
    walk(tree, (node) => {
      if (problem) return false;
      if ('offset' in node) offset = node.offset;
      const error = errorIn(node);
      if (error || isDoubtful(node))
        problem = new SyntaxProblem(error ?? 'this syntax is not modelled', offset, !error);
      else if (node.kind === 'name' && !predefined.has(node.name) && !visible.some((bound) => bound.has(node.name))) {
        const isBuiltIn = DOUBTFUL_NAMES.has(node.name);
        const hint = /^(true|false|null)$/.test(node.name) ? '; write True, False or None' : '';
        problem = new SyntaxProblem(
          `\`${node.name}\` is not ${isBuiltIn ? 'modelled' : 'defined'}${hint}`,
          offset,
          isBuiltIn,
        );
      } else if (node.kind === 'function' || node.kind === 'lambda') {
        check(node.definition.parameters, visible);
        check(node.definition.body, [...visible, node.definition.names.bound]);
      } else if (node.kind === 'comprehension')
        check([node.loops, node.element], [...visible, boundByLoops(node.loops)]);
      else return true;
      return false;
    });
  check(body, [names.bound]);
  return problem;
}

/** Parses the subset of Python that is Starlark. A problem that is `beyondLimits` may be valid Starlark. */
export function parseStarlark(text: string, predefined: ReadonlySet<string>): ParsedModule | SyntaxProblem {
  if (text.startsWith(BYTE_ORDER_MARK))
    return new SyntaxProblem('it starts with a byte order mark. Save it as UTF-8 without one', 0);
  // In a comment one hides the rest of the line, and elsewhere it is an error.
  const oddBreak = text.search(/\r(?!\n)|\f/);
  if (oddBreak >= 0)
    return new SyntaxProblem('a line ends with a lone CR or a form feed. Save it with LF', oddBreak, true);
  const parsed = parsePython(text, (tokens) => checkTokens(text, tokens));
  return parsed instanceof SyntaxProblem ? parsed : (checkTree(parsed, predefined) ?? parsed);
}
