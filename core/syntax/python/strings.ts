import { MAX_NESTING } from '../../model/limits';
import { SyntaxProblem } from './problem';

const SIMPLE_ESCAPES: Readonly<Record<string, string>> = {
  n: '\n',
  t: '\t',
  r: '\r',
  b: '\b',
  f: '\f',
  v: '\v',
  a: '\x07',
  '\\': '\\',
  "'": "'",
  '"': '"',
  '\n': '',
};

const ESCAPE = /\\(?:x([\da-fA-F]{2})|u([\da-fA-F]{4})|U(00(?:0[\da-fA-F]|10)[\da-fA-F]{4})|([0-7]{1,3})|([\s\S]))/g;
const OPENING = /(r[bf]?|[bf]r?|u)?('''|"""|'|")/iy;

/** A `{...}` in an f-string, with the range of its expression. */
export interface Field {
  readonly from: number;
  readonly to: number;
  readonly conversion: string;
  readonly format?: readonly Piece[];
}

export type Piece = string | Field;

export interface StringLiteral {
  readonly prefix: string;
  readonly pieces: readonly Piece[];
  readonly end: number;
}

/** The string literal that starts at `start`, if one does. */
export function scanString(text: string, start: number, depth = 0): StringLiteral | undefined {
  OPENING.lastIndex = start;
  const opening = OPENING.exec(text);
  if (!opening) return undefined;
  const prefix = opening[1]?.toLowerCase() ?? '';
  const scanner = new StringScanner(text, start, prefix, opening[2] ?? '', depth);
  const pieces = scanner.piecesUntil(opening[2] ?? '');
  return { prefix, pieces, end: scanner.position };
}

class StringScanner {
  position: number;

  constructor(
    private readonly text: string,
    private readonly start: number,
    private readonly prefix: string,
    private readonly quote: string,
    private depth: number,
  ) {
    this.position = start + prefix.length + quote.length;
  }

  piecesUntil(closer: string): Piece[] {
    const { text } = this;
    const isTemplate = this.prefix.includes('f');
    const pieces: Piece[] = [];
    let from = this.position;
    while (!text.startsWith(closer, this.position)) {
      const [character, next] = [text[this.position], text[this.position + 1]];
      if (character === undefined || (character === '\n' && this.quote.length === 1))
        throw new SyntaxProblem('a string is never closed', this.start);
      if (isTemplate && (character === '{' || character === '}')) {
        pieces.push(this.decoded(from));
        if (next === character && closer !== '}') {
          pieces.push(character);
          this.position += 2;
        } else if (character === '{') pieces.push(...this.field());
        else throw new SyntaxProblem('a single } in an f-string must be written }}', this.position);
        from = this.position;
      } else if (character !== '\\' || (isTemplate && (next === '{' || next === '}'))) this.position += 1;
      else this.position += text.startsWith('\r\n', this.position + 1) ? 3 : 2;
    }
    pieces.push(this.decoded(from));
    this.position += closer.length;
    return pieces;
  }

  private field(): Piece[] {
    if (++this.depth > MAX_NESTING) throw new SyntaxProblem('f-strings nest too deeply', this.position, true);
    const from = ++this.position;
    this.skipExpression();
    const written = this.text.slice(from, this.position);
    const showsItself = /[^=!<>]=\s*$/.test(written);
    const to = showsItself ? from + written.lastIndexOf('=') : this.position;
    const conversion = /^!([rsa])/.exec(this.text.slice(this.position, this.position + 2))?.[1];
    if (conversion) this.position += 2;
    const closer = this.text[this.position++];
    if (closer !== ':' && closer !== '}') throw new SyntaxProblem('an f-string field is never closed', from);
    const format = closer === ':' ? this.piecesUntil('}') : undefined;
    this.depth -= 1;
    const field = { from, to, conversion: conversion ?? (showsItself && !format ? 'r' : ''), format };
    return showsItself ? [written, field] : [field];
  }

  private skipExpression(): void {
    const { text } = this;
    for (let brackets = 0; this.position < text.length; ) {
      const character = text.charAt(this.position);
      if (brackets === 0 && '}:!'.includes(character) && !text.startsWith('!=', this.position)) return;
      if ('([{'.includes(character)) brackets += 1;
      else if (')]}'.includes(character)) brackets -= 1;
      const insideName = /\w\w/.test(text.slice(this.position - 1, this.position + 1));
      this.position = (insideName ? undefined : scanString(text, this.position, this.depth)?.end) ?? this.position + 1;
    }
  }

  /** An escape that Python does not know, such as `\s`, keeps its backslash. */
  private decoded(from: number): string {
    const written = this.text.slice(from, this.position);
    const body = written.includes('\r') ? written.replace(/\r\n?/g, '\n') : written;
    const isBytes = this.prefix.includes('b');
    if (isBytes && /[\u0080-\uffff]/.test(body)) throw new SyntaxProblem('bytes must be written in ASCII', from);
    if (this.prefix.includes('r') || !body.includes('\\')) return body;
    return body.replace(ESCAPE, (text, byte?: string, short?: string, long?: string, octal?: string, other = '') => {
      if (isBytes && /^\\[uUN]/.test(text)) return text;
      const hex = byte ?? short ?? long;
      if (hex) return String.fromCodePoint(Number.parseInt(hex, 16));
      if (/[xuUN]/.test(other)) throw new SyntaxProblem(`cannot read the escape \\${other}`, from, other === 'N');
      return octal ? String.fromCodePoint(Number.parseInt(octal, 8)) : (SIMPLE_ESCAPES[other] ?? text);
    });
  }
}
