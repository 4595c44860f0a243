import type { ParseError, SyntaxNode } from 'unbash';
import { memoize } from '../../model/memo';
import { CACHED_SCRIPTS, parseShell } from './parse';
import { isName } from './variables';

/* A shell reads a whole command before it runs any of it, so it rejects syntax even in a branch that is never taken. */

/** Complaints that may be limits of the parser. Every shell agrees with the others. */
const DOUBTFUL_ERROR = /^maximum|unterminated extended|subscript|arithmetic|array assignment|function body|in subshell/;
/** Where the parser keeps the commands inside a command, and their assignments and redirections. */
const CHILDREN = [
  'expression',
  'operands',
  'operand',
  'commands',
  'command',
  'clause',
  'then',
  'elif',
  'else',
  'body',
  'items',
  'prefix',
  'suffix',
  'redirects',
];

export function isCertainError({ message }: ParseError): boolean {
  return !DOUBTFUL_ERROR.test(message);
}

export function isInsideCondition(text: string, { message, pos }: ParseError): boolean {
  if (/\[\[|test|conditional/.test(message)) return true;
  const before = text.slice(0, pos);
  const opening = [...before.matchAll(/\[\[(?!:)/g)].at(-1)?.index;
  return opening !== undefined && !/\s\]\].*\n/.test(before.slice(opening));
}

function find(node: SyntaxNode, problemOf: (node: SyntaxNode) => string | undefined): ParseError | undefined {
  const message = problemOf(node);
  if (message) return { message, pos: node.pos };
  for (const key of CHILDREN) {
    const children = (node as unknown as Record<string, SyntaxNode | SyntaxNode[] | string | undefined>)[key];
    if (typeof children !== 'object') continue;
    for (const child of Array.isArray(children) ? children : [children]) {
      const found = find(child, problemOf);
      if (found) return found;
    }
  }
  return undefined;
}

/** The parser also accepts a comparison in `[[ ]]` that runs over the end of a line. */
export const firstError = memoize((text): ParseError | undefined => {
  const script = parseShell(text);
  if (script.errors?.length || !/ (?:[=!]=|=~) *\n|\n\s*(?:[=!]=|=~) /.test(text)) return script.errors?.[0];
  return find(script, (node) =>
    node.type === 'TestBinary' && /(?<!\\)\n/.test(text.slice(node.left.end, node.right.pos))
      ? 'a line break inside a comparison'
      : undefined,
  );
}, CACHED_SCRIPTS);

function extendedGlobIn(node: SyntaxNode): string | undefined {
  const isExtended =
    node.type === 'CaseItem' &&
    node.pattern.some((word) => word.text.includes('(') && word.parts?.some((part) => part.type === 'ExtendedGlob'));
  return isExtended ? 'an extended glob needs `shopt -s extglob` on an earlier line, outside any function' : undefined;
}

export const firstExtendedGlob = memoize(
  (text) => (/[?*+@!]\(/.test(text) && text.includes('esac') ? find(parseShell(text), extendedGlobIn) : undefined),
  CACHED_SCRIPTS,
);

function bashSyntaxIn(node: SyntaxNode): string | undefined {
  switch (node.type) {
    case 'Function':
      if (node.name.pos > node.pos) return 'The `function` keyword';
      return isName(node.name.text) ? undefined : `The function name \`${node.name.text}\``;
    case 'Assignment':
      return node.value.type === 'ArrayValue' ? 'An array' : undefined;
    case 'TestBinary':
      return node.operator === '=~' && /^[^'"\\$]*\(/.test(node.right.text) ? '`[[ ]]`' : undefined;
    case 'HereString':
      return '`<<<`';
    case 'Redirect':
      return node.target?.text.startsWith('<(') ? '`<(...)`' : undefined;
    case 'ArithmeticFor':
      return '`for (( ))`';
    case 'CaseItem':
      if (extendedGlobIn(node)) return 'An extended glob';
      return node.terminator?.endsWith('&') ? `\`${node.terminator}\`` : undefined;
    default:
      return undefined;
  }
}

/** The first construct that dash cannot even parse. */
export const firstBashSyntax = memoize(
  (text) => (/[(&]|<<<|function/.test(text) ? find(parseShell(text), bashSyntaxIn) : undefined),
  CACHED_SCRIPTS,
);
