import { memoize } from '../../../model/memo';
import { wordSet } from '../../../model/words';
import {
  type AwkProgram,
  decodeString,
  type Expression,
  isPlace,
  type Jump,
  type Statement,
  UnmodelledAwk,
  WHOLE_RECORD,
} from './ast';

const TOKEN = /(?:[ \t]|\\\n|#.*)*("(?:\\.|[^"\\\n])*"|\d+(?:\.\d+)?\b|\w+|&&|\|\||\+\+|--|!~|[-+*/%=!<>]=|[\s\S]|$)/y;
const REGEX = /((?:\\.|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\/])*\]|[^\\/[\n])+)\//y;
const LEVELS = [
  ['||'],
  ['&&'],
  ['in'],
  ['~', '!~'],
  ['<', '<=', '>', '>=', '==', '!='],
  [''],
  ['+', '-'],
  ['*', '/', '%'],
];
const KEYWORD =
  /^(?:BEGIN|END|function|func|if|else|while|for|do|in|printf?|delete|getline|next|nextfile|exit|return|break|continue)$/;
/** Variables and functions that mean something to awk and nothing to us. */
const UNMODELLED_NAMES = wordSet(`
  ENVIRON FILENAME ARGC ARGV SUBSEP CONVFMT OFMT IGNORECASE PROCINFO FPAT RT BEGINFILE ENDFILE
  and atan2 case close cos default exp fflush log or rand sin sqrt srand switch system xor`);
const BUILTIN = /^(?:length|substr|index|split|g?sub|match|sprintf|to(?:lower|upper)|int)$/;
const ONE: Expression = { kind: 'literal', value: 1 };

/** Whether awk refuses a variable of this name, or gives it a meaning that we do not. */
export function isReserved(name: string): boolean {
  return KEYWORD.test(name) || BUILTIN.test(name) || UNMODELLED_NAMES.has(name);
}

/** Undefined for a program that we cannot read. */
export const parseAwk = memoize((text): AwkProgram | undefined => {
  try {
    return new Parser(text).program();
  } catch (error) {
    if (error instanceof UnmodelledAwk) return undefined;
    throw error;
  }
});

class Parser {
  private position = 0;
  private readonly called: string[] = [];
  /** Among the arguments of `print`, `>` redirects. */
  private printing = false;

  constructor(private readonly text: string) {}

  program(): AwkProgram {
    const program: AwkProgram = { begin: [], rules: [], end: [], functions: new Map() };
    for (this.skip(';'); this.peek() !== ''; this.skip(';')) {
      if (this.take('BEGIN')) program.begin.push(this.block());
      else if (this.take('END')) program.end.push(this.block());
      else if (this.take('function')) {
        const name = this.expect('(', this.name());
        const parameters = this.expect(')', this.peek() === ')' ? [] : this.list(() => this.name()));
        program.functions.set(name, { parameters, body: this.skip() ?? this.block() });
      } else {
        const patterns = this.peek() === '{' ? [] : this.list(() => this.expression());
        const print: Statement = { kind: 'print', args: [], toStderr: false };
        program.rules.push({ patterns, action: this.peek() === '{' ? this.block() : this.ended(print) });
      }
    }
    if (!this.called.every((name) => BUILTIN.test(name) || program.functions.has(name))) throw new UnmodelledAwk();
    return program;
  }

  private peek(): string {
    TOKEN.lastIndex = this.position;
    return TOKEN.exec(this.text)?.[1] ?? '';
  }

  private next(): string {
    const token = this.peek();
    this.position = TOKEN.lastIndex;
    return token;
  }

  private take(token: string): boolean {
    return this.peek() === token && this.next() === token;
  }

  private expect<T>(token: string, result: T): T {
    if (!this.take(token)) throw new UnmodelledAwk();
    return result;
  }

  /** Skips line breaks, and the given token too. */
  private skip(token = '\n'): undefined {
    while (this.take('\n') || this.take(token));
  }

  private name(): string {
    const token = this.next();
    if (!/^[A-Za-z_]/.test(token) || KEYWORD.test(token) || UNMODELLED_NAMES.has(token)) throw new UnmodelledAwk();
    return token;
  }

  private list<T>(parse: () => T): T[] {
    const items = [parse()];
    while (this.take(',')) items.push(this.skip() ?? parse());
    return items;
  }

  private atEnd(): boolean {
    return /^[;\n}]?$/.test(this.peek());
  }

  private ended(statement: Statement): Statement {
    if (!this.atEnd()) throw new UnmodelledAwk();
    return statement;
  }

  private block(): Statement {
    const body: Statement[] = this.expect('{', []);
    for (this.skip(';'); !this.take('}'); this.skip(';')) body.push(this.statement());
    return { kind: 'block', body };
  }

  private parenthesised(): Expression {
    return (
      this.expect('(', undefined) ??
      this.expect(
        ')',
        this.unrestricted(() => this.expression()),
      )
    );
  }

  private statement(): Statement {
    this.skip();
    const token = this.peek();
    if (token === '{') return this.block();
    if (token === ';') return { kind: 'block', body: [] };
    if (!KEYWORD.test(token)) return this.ended({ kind: 'expression', expression: this.expression() });
    this.next();
    if (token === 'if') {
      const [test, whenTrue] = [this.parenthesised(), this.statement()];
      // A semicolon after a block ends the whole `if`.
      if (this.text.charAt(this.position - 1) !== '}') this.take(';');
      this.skip();
      return { kind: 'if', test, whenTrue, whenFalse: this.take('else') ? this.statement() : undefined };
    }
    if (token === 'while')
      return { kind: 'loop', test: this.parenthesised(), body: this.statement(), update: undefined };
    if (token === 'for') return this.countedLoop();
    if (token === 'print' || token === 'printf') return this.ended(this.print(token));
    if (token === 'delete') {
      const name = this.name();
      return this.ended({
        kind: 'delete',
        name,
        key: this.take('[') ? this.expect(']', this.expression()) : undefined,
      });
    }
    if (!/^(next|exit|return|break|continue)$/.test(token)) throw new UnmodelledAwk();
    return this.ended({ kind: 'jump', to: token as Jump, value: this.atEnd() ? undefined : this.expression() });
  }

  /** `for (key in table)` is left out: its order differs among implementations. */
  private countedLoop(): Statement {
    const part = (end: string): Expression | undefined =>
      this.expect(end, this.peek() === end ? undefined : this.expression());
    const [start = ONE, test = ONE, update] = this.expect('(', [';', ';', ')']).map(part);
    const loop: Statement = { kind: 'loop', test, update, body: this.statement() };
    return { kind: 'block', body: [{ kind: 'expression', expression: start }, loop] };
  }

  private print(kind: 'print' | 'printf'): Statement {
    const enclosed = kind === 'printf' && this.take('(');
    this.printing = !enclosed;
    const args = this.atEnd() || this.peek() === '>' ? [] : this.list(() => this.expression());
    this.printing = false;
    if (enclosed) this.expect(')', undefined);
    return { kind, args, toStderr: this.take('>') && this.expect('"/dev/stderr"', true) };
  }

  private unrestricted<T>(parse: () => T): T {
    const { printing } = this;
    this.printing = false;
    const result = parse();
    this.printing = printing;
    return result;
  }

  private expression(): Expression {
    const left = this.binary(0);
    if (this.take('?'))
      return {
        kind: 'choice',
        test: left,
        whenTrue: this.expect(':', this.expression()),
        whenFalse: this.expression(),
      };
    if (!/^[-+*/%]?=$/.test(this.peek()) || !isPlace(left)) return left;
    return { kind: 'assign', place: left, operator: this.next().slice(0, -1), value: this.expression() };
  }

  private binary(level: number): Expression {
    const operators = LEVELS[level];
    if (!operators) return this.unary();
    let left = this.binary(level + 1);
    for (;;) {
      const token = this.peek();
      const joins = operators[0] === '';
      if (joins ? !/^["\w$(]/.test(token) || KEYWORD.test(token) : !operators.includes(token)) return left;
      if (token === '>' && this.printing) return left;
      const operator = joins ? '' : this.next();
      if (operator === '&&' || operator === '||') this.skip();
      left = { kind: 'binary', operator, left, right: this.binary(level + 1) };
    }
  }

  private unary(): Expression {
    if (/^[-+!]$/.test(this.peek())) return { kind: 'unary', operator: this.next(), operand: this.unary() };
    const isStep = (): boolean => this.peek() === '++' || this.peek() === '--';
    const before = isStep() ? this.next() : undefined;
    const place = this.primary();
    const step = before ?? (isPlace(place) && isStep() ? this.next() : undefined);
    if (step === undefined) return place;
    if (!isPlace(place)) throw new UnmodelledAwk();
    return { kind: 'assign', place, operator: step.charAt(0), value: ONE, givesOld: before === undefined };
  }

  private primary(): Expression {
    const token = this.peek();
    if (token === '(') return this.parenthesised();
    if (token.startsWith('"') && token.length > 1)
      return { kind: 'literal', value: decodeString(this.next().slice(1, -1)) };
    if (/^(0|[1-9]\d*)(\.\d+)?$/.test(token)) return { kind: 'literal', value: Number(this.next()) };
    if (this.take('$')) return { kind: 'field', index: this.primary() };
    if (token.startsWith('/')) return this.regex();
    const name = this.name();
    if (this.take('['))
      return {
        kind: 'element',
        name,
        key: this.expect(
          ']',
          this.unrestricted(() => this.expression()),
        ),
      };
    const opens = BUILTIN.test(name) ? this.peek() === '(' : this.text.charAt(this.position) === '(';
    if (!opens && name === 'length') return { kind: 'call', name, args: [WHOLE_RECORD] };
    if (!opens && BUILTIN.test(name)) throw new UnmodelledAwk();
    if (!opens) return { kind: 'variable', name };
    this.next();
    this.called.push(name);
    const args = this.peek() === ')' ? [] : this.unrestricted(() => this.list(() => this.expression()));
    return this.expect(')', { kind: 'call', name, args });
  }

  private regex(): Expression {
    const { length } = this.next();
    REGEX.lastIndex = this.position - length + 1;
    const pattern = REGEX.exec(this.text)?.[1];
    if (pattern === undefined) throw new UnmodelledAwk();
    this.position = REGEX.lastIndex;
    return { kind: 'regex', pattern };
  }
}
