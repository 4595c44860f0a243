export type Expression =
  | { readonly kind: 'constant'; readonly value: string | number | boolean | null }
  | { readonly kind: 'float'; readonly value: number }
  | { readonly kind: 'bytes'; readonly value: string }
  | { readonly kind: 'name'; readonly name: string; readonly offset: number }
  | Template
  | { readonly kind: 'list' | 'tuple' | 'set'; readonly items: readonly Expression[] }
  /** An entry without a key is `**value`. */
  | { readonly kind: 'dict'; readonly entries: readonly { readonly key?: Expression; readonly value: Expression }[] }
  | Comprehension
  | { readonly kind: 'starred'; readonly value: Expression }
  | { readonly kind: 'attribute'; readonly target: Expression; readonly name: string }
  | { readonly kind: 'index'; readonly target: Expression; readonly index: Expression }
  | { readonly kind: 'slice'; readonly target: Expression; readonly bounds: readonly (Expression | undefined)[] }
  | { readonly kind: 'call'; readonly callee: Expression; readonly args: readonly Argument[]; readonly offset: number }
  | { readonly kind: 'unary'; readonly operator: string; readonly operand: Expression }
  | { readonly kind: 'binary'; readonly operator: string; readonly left: Expression; readonly right: Expression }
  | { readonly kind: 'logical'; readonly operator: string; readonly left: Expression; readonly right: Expression }
  | { readonly kind: 'compare'; readonly operands: readonly Expression[]; readonly operators: readonly string[] }
  | {
      readonly kind: 'conditional';
      readonly test: Expression;
      readonly whenTrue: Expression;
      readonly whenFalse: Expression;
    }
  | { readonly kind: 'lambda'; readonly definition: Definition }
  | { readonly kind: 'walrus'; readonly name: string; readonly value: Expression }
  | { readonly kind: 'yield'; readonly value?: Expression; readonly delegates: boolean }
  | Unsupported;

export type ExpressionOf<Kind extends Expression['kind']> = Expression & { readonly kind: Kind };

/** Syntax that we parse but do not evaluate. It matters only if a run reaches it. */
interface Unsupported {
  readonly kind: 'unsupported';
  readonly what: string;
}

export interface Template {
  readonly kind: 'template';
  readonly pieces: readonly (string | Replacement)[];
}

export interface Replacement {
  readonly value: Expression;
  /** The letter after `!`, if any. */
  readonly conversion: string;
  readonly format?: Template;
}

export interface Comprehension {
  readonly kind: 'comprehension';
  readonly into: 'list' | 'set' | 'dict' | 'generator';
  /** For a dict, a tuple of key and value. */
  readonly element: Expression;
  readonly loops: readonly Loop[];
}

export interface Loop {
  readonly target: Expression;
  readonly items: Expression;
  readonly conditions: readonly Expression[];
}

export interface Argument {
  /** A keyword, or `**` for a spread mapping. */
  readonly name?: string;
  readonly value: Expression;
}

export interface Parameter {
  readonly name: string;
  readonly passed: 'either' | 'by-position' | 'by-keyword' | 'other-positions' | 'other-keywords';
  readonly fallback?: Expression;
}

/** The names that a module, class or function binds, and those that it declares to live elsewhere. */
export interface Names {
  readonly bound: ReadonlySet<string>;
  readonly declared: ReadonlyMap<string, 'global' | 'nonlocal'>;
}

export interface Definition {
  readonly name: string;
  readonly parameters: readonly Parameter[];
  readonly annotations: readonly Expression[];
  readonly body: Block;
  readonly names: Names;
  readonly flavor: 'plain' | 'generator' | 'async';
}

export interface Handler {
  readonly type?: Expression;
  readonly name?: string;
  readonly body: Block;
}

export interface ImportedName {
  readonly name: string;
  readonly alias?: string;
}

export type Pattern =
  | { readonly kind: 'value'; readonly value: Expression }
  /** Without a name it is `_`; without a pattern it matches anything. */
  | { readonly kind: 'capture'; readonly name?: string; readonly pattern?: Pattern }
  | { readonly kind: 'rest'; readonly name?: string }
  | { readonly kind: 'either' | 'sequence'; readonly patterns: readonly Pattern[] }
  | { readonly kind: 'mapping'; readonly entries: readonly (readonly [Expression, Pattern])[]; readonly rest?: string }
  | {
      readonly kind: 'instance';
      readonly type: Expression;
      readonly fields: readonly { readonly name?: string; readonly pattern: Pattern }[];
    };

export interface Case {
  readonly pattern: Pattern;
  readonly guard?: Expression;
  readonly body: Block;
}

export type Block = readonly Statement[];
export type Statement = StatementBody & { readonly offset: number };
export type StatementOf<Kind extends Statement['kind']> = Statement & { readonly kind: Kind };

export type StatementBody =
  | { readonly kind: 'expression'; readonly value: Expression }
  | { readonly kind: 'assign'; readonly targets: readonly Expression[]; readonly value: Expression }
  | {
      readonly kind: 'declare';
      readonly target: Expression;
      readonly annotation: Expression;
      readonly value?: Expression;
    }
  | { readonly kind: 'update'; readonly target: Expression; readonly operator: string; readonly value: Expression }
  | { readonly kind: 'if' | 'while'; readonly test: Expression; readonly body: Block; readonly orElse: Block }
  | {
      readonly kind: 'for';
      readonly target: Expression;
      readonly items: Expression;
      readonly body: Block;
      readonly orElse: Block;
    }
  | {
      readonly kind: 'try';
      readonly body: Block;
      readonly handlers: readonly Handler[];
      readonly orElse: Block;
      readonly cleanup: Block;
    }
  /** Several managers are nested statements. */
  | { readonly kind: 'with'; readonly manager: Expression; readonly target?: Expression; readonly body: Block }
  | { readonly kind: 'match'; readonly subject: Expression; readonly cases: readonly Case[] }
  | { readonly kind: 'function'; readonly definition: Definition; readonly decorators: readonly Expression[] }
  | {
      readonly kind: 'class';
      readonly name: string;
      readonly bases: readonly Argument[];
      readonly body: Block;
      readonly names: Names;
      readonly decorators: readonly Expression[];
    }
  | { readonly kind: 'return'; readonly value?: Expression }
  | { readonly kind: 'raise'; readonly value?: Expression; readonly cause?: Expression }
  | { readonly kind: 'assert'; readonly test: Expression; readonly message?: Expression }
  | { readonly kind: 'delete'; readonly target: Expression }
  | { readonly kind: 'import'; readonly from?: string; readonly names: readonly ImportedName[] }
  | { readonly kind: 'pass' | 'break' | 'continue' }
  | Unsupported;

/** Calls `visit` on each expression or statement in a tree, parents first. Returning false skips the children. */
export function walk(tree: unknown, visit: (node: Expression | Statement) => boolean): void {
  if (typeof tree !== 'object' || tree === null) return;
  if (Array.isArray(tree)) {
    for (const child of tree) walk(child, visit);
    return;
  }
  const node = tree as Readonly<Record<string, unknown>>;
  if (node.kind !== undefined && !visit(tree as Expression | Statement)) return;
  for (const key in node) if (typeof node[key] === 'object') walk(node[key], visit);
}

/** The variables of a comprehension. */
export function boundByLoops(loops: readonly Loop[]): Set<string> {
  const names = new Set<string>();
  for (const { target } of loops)
    walk(target, (node) => {
      if (node.kind === 'name') names.add(node.name);
      return node.kind === 'tuple' || node.kind === 'list' || node.kind === 'starred';
    });
  return names;
}
