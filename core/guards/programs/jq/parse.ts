import type { Json } from '../../../model/json';
import { memoize } from '../../../model/memo';
import { ASSIGNMENTS, type Filter, IDENTITY, UnmodelledJq } from './ast';

const NULL: Filter = { kind: 'literal', value: null };
const CONSTANTS: Readonly<Record<string, Json>> = { null: null, true: true, false: false };
const COMPARISONS = ['==', '!=', '<', '<=', '>', '>='];
const LEVELS = [['|'], [','], ['//'], ASSIGNMENTS, ['or'], ['and'], COMPARISONS, ['+', '-'], ['*', '/', '%']];
/** Older releases take none of these as the name of a variable. */
const KEYWORD =
  /^\$(?:as|def|if|then|elif|else|end|and|or|reduce|foreach|try|catch|label|break|import|include|module)$/;
const TOKEN = /(?:\s|#.*)*(\.\.|[.$@]?[A-Za-z_]\w*|\d+(?:\.\d+)?|\/\/=?|[=!<>|+*/%-]=|\S|$)/y;

interface JqProgram {
  readonly filter: Filter;
  /** What it uses without defining: `$name`, and functions as `name/arity`. jq refuses to start if one is missing. */
  readonly needs: readonly string[];
}

/** Undefined for a program that we cannot read. */
export const parseJq = memoize((program): JqProgram | undefined => {
  try {
    const parser = new Parser(program);
    const filter = parser.peek() === '' ? IDENTITY : parser.expression();
    return parser.peek() === '' ? { filter, needs: [...parser.needs] } : undefined;
  } catch (error) {
    if (error instanceof UnmodelledJq || error instanceof SyntaxError) return undefined;
    throw error;
  }
});

function literal(value: Json): Filter {
  return { kind: 'literal', value };
}

/** In `.a.b?` the mark forgives only the last step. */
function optionalStep(step: Filter): Filter {
  if (step.kind !== 'iterate' && !(step.kind === 'index' && step.key.kind === 'literal'))
    return { kind: 'try', body: step };
  return {
    kind: 'binary',
    operator: '|',
    left: step.target,
    right: { kind: 'try', body: { ...step, target: IDENTITY } },
  };
}

class Parser {
  readonly needs = new Set<string>();
  private position = 0;
  private defined: readonly string[] = [];

  constructor(private readonly text: string) {}

  peek(): string {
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
    if (!this.take(token)) throw new UnmodelledJq();
    return result;
  }

  private within<T>(names: readonly string[], parse: () => T): T {
    const outer = this.defined;
    this.defined = [...outer, ...names];
    const result = parse();
    this.defined = outer;
    return result;
  }

  private use(name: string): void {
    if (!this.defined.includes(name)) this.needs.add(name);
  }

  private variable(token: string): Filter {
    if (KEYWORD.test(token)) throw new UnmodelledJq();
    this.use(token);
    return { kind: 'variable', name: token.slice(1) };
  }

  private variableName(): string {
    const token = this.next();
    if (!/^\$\w/.test(token)) throw new UnmodelledJq();
    return token.slice(1);
  }

  private definition(): Filter {
    const name = this.next();
    const parameters = this.arguments(() => this.next());
    if (![name, ...parameters].every((each) => /^\$?\w+$/.test(each))) throw new UnmodelledJq();
    const own = `${name}/${parameters.length}`;
    const inner = parameters.map((parameter) => (parameter.startsWith('$') ? parameter : `${parameter}/0`));
    const body =
      this.expect(':', undefined) ??
      this.expect(
        ';',
        this.within([own, ...inner], () => this.expression()),
      );
    return { kind: 'define', name: own, parameters, body, rest: this.within([own], () => this.expression()) };
  }

  private reduction(): Filter {
    const source = this.expect('as', this.term(false));
    const name = this.expect('(', this.variableName());
    const start = this.expect(';', this.expression());
    return this.expect(')', {
      kind: 'reduce',
      source,
      name,
      start,
      update: this.within([`$${name}`], () => this.expression()),
    });
  }

  private arguments<T>(parse: () => T): T[] {
    if (!this.take('(')) return [];
    const items = [parse()];
    while (this.take(';')) items.push(parse());
    return this.expect(')', items);
  }

  expression(level = 0): Filter {
    const operators = LEVELS[level];
    if (!operators) return this.term();
    let left = this.expression(level + 1);
    while (operators.includes(this.peek())) {
      left = { kind: 'binary', operator: this.next(), left, right: this.expression(level + 1) };
      if (operators === COMPARISONS || operators === ASSIGNMENTS) break;
    }
    return left;
  }

  private term(mayBind = true): Filter {
    const start = this.primary();
    let target = start;
    for (;;) {
      const token = this.peek();
      if (/^\.\w/.test(token)) target = { kind: 'index', target, key: literal(this.next().slice(1)) };
      else if (this.take('.'))
        target = { kind: 'index', target, key: this.expect('"', undefined) ?? this.string('@text') };
      else if (this.take('[')) target = this.subscript(target);
      else if (this.take('?')) target = target === start ? { kind: 'try', body: target } : optionalStep(target);
      else if (mayBind && this.take('as')) {
        const name = this.expect('|', this.variableName());
        return { kind: 'bind', value: target, name, body: this.within([`$${name}`], () => this.expression()) };
      } else return target;
    }
  }

  private subscript(target: Filter): Filter {
    if (this.take(']')) return { kind: 'iterate', target };
    const from = this.peek() === ':' ? NULL : this.expression();
    if (!this.take(':')) return this.expect(']', { kind: 'index', target, key: from });
    return this.expect(']', { kind: 'slice', target, from, to: this.peek() === ']' ? NULL : this.expression() });
  }

  private primary(): Filter {
    if (/^\.\w/.test(this.peek())) return IDENTITY;
    const token = this.next();
    if (token === '.')
      return this.text.charAt(this.position) === '"'
        ? { kind: 'index', target: IDENTITY, key: this.primary() }
        : IDENTITY;
    if (token === '..') return { kind: 'call', name: 'recurse/0', args: [] };
    if (token === '"') return this.string('@text');
    if (token === '(') return this.expect(')', this.expression());
    if (token === '[')
      return this.take(']') ? literal([]) : this.expect(']', { kind: 'array', body: this.expression() });
    if (token === '{') return this.object();
    if (token === '-') return { kind: 'binary', operator: '-', left: literal(0), right: this.term() };
    if (token === 'if') return this.conditional();
    if (token === 'try')
      return { kind: 'try', body: this.term(), rescue: this.take('catch') ? this.term() : undefined };
    if (token.startsWith('$')) return this.variable(token);
    if (token === 'def') return this.definition();
    if (token === 'reduce') return this.reduction();
    if (token.startsWith('@') && this.take('"')) return this.string(token);
    if (/^\d/.test(token) && `${Number(token)}` === token && token.length < 16) return literal(Number(token));
    if (Object.hasOwn(CONSTANTS, token)) return literal(CONSTANTS[token] ?? null);
    const args = this.arguments(() => this.expression());
    const name = `${token}/${args.length}`;
    this.use(name);
    return { kind: 'call', name, args };
  }

  private conditional(): Filter {
    const test = this.expect('then', this.expression());
    const whenTrue = this.expression();
    if (this.take('elif')) return { kind: 'if', test, whenTrue, whenFalse: this.conditional() };
    return this.expect('end', {
      kind: 'if',
      test,
      whenTrue,
      whenFalse: this.expect('else', undefined) ?? this.expression(),
    });
  }

  private object(): Filter {
    const entries: [Filter, Filter][] = [];
    while (!this.take('}')) {
      const token = this.peek();
      const key = /^[$\w]/.test(token) ? literal(this.next().replace('$', '')) : this.primary();
      let value: Filter = token.startsWith('$') ? this.variable(token) : { kind: 'index', target: IDENTITY, key };
      if (this.take(':')) {
        if (token.startsWith('$')) throw new UnmodelledJq();
        value = this.member();
        while (this.take('|')) value = { kind: 'binary', operator: '|', left: value, right: this.member() };
      }
      entries.push([key, value]);
      if (this.peek() !== '}') this.expect(',', undefined);
    }
    return { kind: 'object', entries };
  }

  /** As the value of a key, older releases take no operator but `|`, and no keyword, without parentheses. */
  private member(): Filter {
    if (/^(?:if|try|reduce|def)$/.test(this.peek())) throw new UnmodelledJq();
    return this.term(false);
  }

  private string(format: string): Filter {
    this.use(`${format}/0`);
    const run = /((?:\\[^(]|[^"\\])*)("|\\\()/y;
    const pieces: (string | Filter)[] = [];
    for (;;) {
      run.lastIndex = this.position;
      const [, body, end] = run.exec(this.text) ?? [];
      if (body === undefined) throw new UnmodelledJq();
      this.position = run.lastIndex;
      pieces.push(
        JSON.parse(`"${body.replace(/[^ -\uffff]/g, (control) => JSON.stringify(control).slice(1, -1))}"`) as string,
      );
      if (end === '"') return pieces.length === 1 ? literal(pieces[0] as string) : { kind: 'text', pieces, format };
      pieces.push(this.expect(')', this.expression()));
    }
  }
}
