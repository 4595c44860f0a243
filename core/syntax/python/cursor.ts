import { MAX_NESTING } from '../../model/limits';
import type { Expression, Names } from './ast';
import { SyntaxProblem } from './problem';
import type { Token } from './tokens';

/** What the parser learns about the module, class or function that it is in. */
export class ParsedScope implements Names {
  readonly bound = new Set<string>();
  readonly declared = new Map<string, 'global' | 'nonlocal'>();
  readonly used = new Set<string>();
  /** The `nonlocal` names of this scope and those inside it, for which some function around them must answer. */
  readonly borrowed = new Set<string>();
  yields = false;
  loopDepth = 0;

  constructor(readonly kind: 'module' | 'class' | 'function' | 'async') {}
}

const TOKEN_NAMES: Partial<Record<Token['type'], string>> = {
  string: 'string',
  newline: 'end of line',
  indent: 'indentation',
  dedent: 'end of block',
  end: 'end of file',
};

/** The parser's place among the tokens. */
export class Cursor {
  position = 0;

  constructor(
    readonly text: string,
    private readonly tokens: readonly Token[],
    public scope = new ParsedScope('module'),
    public depth = 0,
  ) {}

  get token(): Token {
    return this.tokens[this.position] as Token;
  }

  ahead(count: number): Token | undefined {
    return this.tokens[this.position + count];
  }

  next(): Token {
    const { token } = this;
    if (token.type === 'end') this.unexpected();
    this.position += 1;
    return token;
  }

  at(text: string): boolean {
    return this.token.text === text;
  }

  take(text: string): boolean {
    if (!this.at(text)) return false;
    this.position += 1;
    return true;
  }

  takeLayout(type: 'newline' | 'indent' | 'dedent'): boolean {
    if (this.token.type !== type) return false;
    this.position += 1;
    return true;
  }

  expect(text: string): void {
    if (!this.take(text)) this.fail(`expected \`${text}\` before this ${this.describeToken()}`);
  }

  name(): string {
    return this.token.type === 'name' ? this.next().text : this.unexpected();
  }

  /** Items separated by commas, with an optional last comma, up to and including `closer`. */
  listUntil<T>(closer: string, item: () => T): T[] {
    const items: T[] = [];
    while (!this.take(closer)) {
      items.push(item());
      if (!this.at(closer)) this.expect(',');
    }
    return items;
  }

  separated<T>(separator: string, item: () => T): T[] {
    const items = [item()];
    while (this.take(separator)) items.push(item());
    return items;
  }

  nested<T>(parse: () => T): T {
    if (++this.depth > MAX_NESTING)
      throw new SyntaxProblem(`it nests deeper than ${MAX_NESTING} levels`, this.token.offset, true);
    const result = parse();
    this.depth -= 1;
    return result;
  }

  inScope<T>(scope: ParsedScope, parse: () => T): T {
    const outer = this.scope;
    this.scope = scope;
    const result = parse();
    this.scope = outer;
    for (const name of scope.borrowed) {
      if (scope.kind !== 'class' && scope.bound.has(name) && !scope.declared.has(name)) continue;
      if (outer.kind === 'module') this.fail(`no function around \`nonlocal ${name}\` has that variable`);
      outer.borrowed.add(name);
    }
    return result;
  }

  bindName(name: string): string {
    this.scope.bound.add(name);
    return name;
  }

  /** Checks that an expression can be assigned to, and notes its names in `names`. */
  bind(target: Expression, names = this.scope.bound): Expression {
    if (target.kind === 'name') names.add(target.name);
    else if (target.kind === 'tuple' || target.kind === 'list') {
      if (target.items.filter((item) => item.kind === 'starred').length > 1)
        this.fail('only one target can be starred');
      for (const item of target.items) this.bind(item.kind === 'starred' ? item.value : item, names);
    } else if (!['attribute', 'index', 'slice', 'unsupported'].includes(target.kind))
      this.fail('this cannot be assigned to');
    return target;
  }

  unexpected(): never {
    this.fail(`unexpected ${this.describeToken()}`);
  }

  fail(message: string): never {
    throw new SyntaxProblem(message, this.token.offset);
  }

  private describeToken(): string {
    return TOKEN_NAMES[this.token.type] ?? `\`${this.token.text}\``;
  }
}
