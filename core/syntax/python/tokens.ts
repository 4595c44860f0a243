import { wordSet } from '../../model/words';
import { SyntaxProblem } from './problem';
import { type StringLiteral, scanString } from './strings';

export interface Token {
  readonly type: 'name' | 'keyword' | 'number' | 'string' | 'operator' | 'newline' | 'indent' | 'dedent' | 'end';
  /** Empty for strings and layout, so that only a word or an operator ever equals a given text. */
  readonly text: string;
  readonly offset: number;
  readonly literal?: StringLiteral;
}

const KEYWORDS = wordSet(`
  False None True and as assert async await break class continue def del elif else except finally for from global if
  import in is lambda nonlocal not or pass raise return try while with yield`);

const BLANKS = /(?:[ \t\f]+|\\\r?\n|#[^\r\n]*)+/y;
const INDENTATION = /[ \t]*/y;
const NAME = /[A-Za-z_]\w*(?![\w\u0080-\uffff])/y;
const UNICODE_NAME = /[\p{ID_Start}_]\p{ID_Continue}*/uy;
const NUMBER =
  /0x(?:_?[\da-f])+|0o(?:_?[0-7])+|0b(?:_?[01])+|(?:\d(?:_?\d)*(?:\.(?:\d(?:_?\d)*)?)?|\.\d(?:_?\d)*)(?:e[+-]?\d+)?j?/iy;
const OPERATOR = /\.\.\.|->|(?:\*\*|\/\/|<<|>>|[-+*/%&|^@<>=:])=?|!=|[~.;]/y;
const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}' };

function matchAt(pattern: RegExp, text: string, position: number): string {
  pattern.lastIndex = position;
  return pattern.test(text) ? text.slice(position, pattern.lastIndex) : '';
}

/** Splits a whole file, or with `range` the expression in an f-string field, where layout means nothing. */
export function tokenize(text: string, range?: { readonly from: number; readonly to: number }): Token[] {
  const tokens: Token[] = [];
  const indents = [''];
  const brackets: Token[] = [];
  const source = range ? text.slice(0, range.to) : text;
  let position = range?.from ?? (text.startsWith('\uFEFF') ? 1 : 0);
  let lineStart = range ? undefined : position;
  const add = (type: Token['type'], word = '', literal?: StringLiteral): Token => {
    const token = { type, text: word, offset: position, literal };
    tokens.push(token);
    position = literal?.end ?? position + word.length;
    return token;
  };
  const indentTo = (indent: string): void => {
    const current = indents.at(-1) ?? '';
    if (indent.length > current.length && indent.startsWith(current)) {
      indents.push(indent);
      add('indent');
    } else if (!indents.includes(indent))
      throw new SyntaxProblem('the indentation matches no outer block', position, (indent + current).includes('\t'));
    for (; indents.at(-1) !== indent; indents.pop()) add('dedent');
  };

  while (position < source.length) {
    const character = source.charAt(position);
    const blanks = ' \t\f\\#'.includes(character) ? matchAt(BLANKS, source, position) : '';
    if (blanks) position += blanks.length;
    else if (character === '\n' || character === '\r') {
      if (brackets.length === 0 && !range) {
        if (lineStart === undefined) add('newline');
        lineStart = position + 1;
      }
      position += 1;
    } else if (lineStart !== undefined) {
      indentTo(matchAt(INDENTATION, source, lineStart));
      lineStart = undefined;
    } else if (character === ',') add('operator', character);
    else if ('([{'.includes(character)) brackets.push(add('operator', character));
    else if (')]}'.includes(character)) {
      if (CLOSERS[brackets.pop()?.text ?? ''] !== character)
        throw new SyntaxProblem(`this \`${character}\` closes no matching bracket`, position);
      add('operator', character);
    } else add(...wordAt(source, position));
  }
  const unclosed = brackets.at(-1);
  if (unclosed) throw new SyntaxProblem(`this \`${unclosed.text}\` is never closed`, unclosed.offset);
  if (lineStart === undefined && !range) add('newline');
  indentTo('');
  add('end');
  return tokens;
}

function wordAt(text: string, position: number): [Token['type'], string, StringLiteral?] {
  const literal = scanString(text, position);
  if (literal) return ['string', '', literal];
  const name = matchAt(NAME, text, position);
  if (name) return [KEYWORDS.has(name) ? 'keyword' : 'name', name];
  const number = matchAt(NUMBER, text, position);
  if (/^0[\d_]*[1-9][\d_]*$/.test(number)) throw new SyntaxProblem('a number cannot start with 0', position);
  if (number) return ['number', number];
  const operator = matchAt(OPERATOR, text, position);
  if (operator) return ['operator', operator];
  const unicodeName = matchAt(UNICODE_NAME, text, position);
  if (unicodeName) return ['name', unicodeName];
  throw new SyntaxProblem(`unexpected character \`${text.charAt(position)}\``, position);
}
