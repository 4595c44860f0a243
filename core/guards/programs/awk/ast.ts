export type Place =
  | { readonly kind: 'variable'; readonly name: string }
  | { readonly kind: 'field'; readonly index: Expression }
  | { readonly kind: 'element'; readonly name: string; readonly key: Expression };

export type Expression =
  | Place
  | { readonly kind: 'literal'; readonly value: string | number }
  | { readonly kind: 'regex'; readonly pattern: string }
  | { readonly kind: 'unary'; readonly operator: string; readonly operand: Expression }
  /** Concatenation has an empty operator. */
  | { readonly kind: 'binary'; readonly operator: string; readonly left: Expression; readonly right: Expression }
  | {
      readonly kind: 'choice';
      readonly test: Expression;
      readonly whenTrue: Expression;
      readonly whenFalse: Expression;
    }
  /** `operator` is that of `+=` and its kin, without the `=`. `givesOld` marks `i++`. */
  | {
      readonly kind: 'assign';
      readonly place: Place;
      readonly operator: string;
      readonly value: Expression;
      readonly givesOld?: boolean;
    }
  | { readonly kind: 'call'; readonly name: string; readonly args: readonly Expression[] };

export type Statement =
  | { readonly kind: 'block'; readonly body: readonly Statement[] }
  | { readonly kind: 'expression'; readonly expression: Expression }
  | { readonly kind: 'print' | 'printf'; readonly args: readonly Expression[]; readonly toStderr: boolean }
  | {
      readonly kind: 'if';
      readonly test: Expression;
      readonly whenTrue: Statement;
      readonly whenFalse: Statement | undefined;
    }
  | {
      readonly kind: 'loop';
      readonly test: Expression;
      readonly body: Statement;
      readonly update: Expression | undefined;
    }
  | { readonly kind: 'delete'; readonly name: string; readonly key: Expression | undefined }
  | { readonly kind: 'jump'; readonly to: Jump; readonly value: Expression | undefined };

export type Jump = 'next' | 'exit' | 'return' | 'break' | 'continue';

export interface Rule {
  /** None for every record, and two for a range. */
  readonly patterns: readonly Expression[];
  readonly action: Statement;
}

interface AwkFunction {
  readonly parameters: readonly string[];
  readonly body: Statement;
}

export interface AwkProgram {
  readonly begin: Statement[];
  readonly rules: Rule[];
  readonly end: Statement[];
  readonly functions: Map<string, AwkFunction>;
}

/** Thrown for any part of awk that we do not model, or on which its implementations differ. */
export class UnmodelledAwk {}

export function isPlace(expression: Expression | undefined): expression is Place {
  return expression?.kind === 'variable' || expression?.kind === 'field' || expression?.kind === 'element';
}

export const WHOLE_RECORD: Place = { kind: 'field', index: { kind: 'literal', value: 0 } };

const ESCAPES: Readonly<Record<string, string>> = { n: '\n', t: '\t', r: '\r', '\\': '\\', '"': '"' };

/** The text of a string literal, or of a value given with `-v`. */
export function decodeString(text: string): string {
  return text.replace(/\\([0-7]{1,3}|[\s\S])/g, (_, code: string) => {
    const character = /^[0-7]/.test(code) ? String.fromCharCode(Number.parseInt(code, 8)) : ESCAPES[code];
    if (character === undefined) throw new UnmodelledAwk();
    return character;
  });
}
