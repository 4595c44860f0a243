export type Expression =
  | { readonly kind: 'constant'; readonly value: string | number | boolean | null }
  | { readonly kind: 'name'; readonly name: string }
  | { readonly kind: 'template'; readonly pieces: readonly (string | Replacement)[] }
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
  | { readonly kind: 'lambda'; readonly parameters: readonly Parameter[]; readonly body: Expression }
  | { readonly kind: 'walrus'; readonly name: string; readonly value: Expression }
  | Unsupported;

/** Syntax that we parse but do not evaluate. It matters only if a run reaches it. */
export interface Unsupported {
  readonly kind: 'unsupported';
  readonly what: string;
}

export interface Replacement {
  readonly value: Expression;
  readonly quoted: boolean;
  readonly format: string;
}

export interface Comprehension {
  readonly kind: 'comprehension';
  readonly into: 'list' | 'set' | 'dict' | 'generator';
  /** For a dict, a tuple of key and value. */
  readonly element: Expression;
  /** A clause with a target is a `for`; one without is an `if`. */
  readonly clauses: readonly { readonly target?: Expression; readonly value: Expression }[];
}

export interface Argument {
  /** A keyword, or `**` for a spread mapping. */
  readonly name?: string;
  readonly value: Expression;
}

export interface Parameter {
  readonly name: string;
  readonly collects?: 'positional' | 'keywords';
  readonly fallback?: Expression;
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

export type Block = readonly Statement[];
export type Statement = StatementBody & { readonly offset: number };

export type StatementBody =
  | { readonly kind: 'expression'; readonly value: Expression }
  | { readonly kind: 'assign'; readonly targets: readonly Expression[]; readonly value: Expression }
  | { readonly kind: 'declare'; readonly name: string }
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
  | {
      readonly kind: 'with';
      readonly items: readonly { readonly value: Expression; readonly target?: Expression }[];
      readonly body: Block;
    }
  | {
      readonly kind: 'function';
      readonly name: string;
      readonly parameters: readonly Parameter[];
      readonly body: Block;
      readonly decorators: readonly string[];
    }
  | {
      readonly kind: 'class';
      readonly name: string;
      readonly bases: readonly Expression[];
      readonly body: Block;
      readonly decorators: readonly string[];
    }
  | { readonly kind: 'return' | 'raise'; readonly value?: Expression }
  | { readonly kind: 'assert'; readonly test: Expression }
  | { readonly kind: 'delete'; readonly target: Expression }
  | { readonly kind: 'import'; readonly from?: string; readonly names: readonly ImportedName[] }
  | { readonly kind: 'global' | 'nonlocal'; readonly names: readonly string[] }
  | { readonly kind: 'pass' | 'break' | 'continue' }
  | Unsupported;
