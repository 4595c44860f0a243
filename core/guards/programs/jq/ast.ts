import type { Json } from '../../../model/json';

export type Filter =
  | { readonly kind: 'identity' }
  | { readonly kind: 'literal'; readonly value: Json }
  | { readonly kind: 'variable'; readonly name: string }
  | { readonly kind: 'text'; readonly pieces: readonly (string | Filter)[]; readonly format: string }
  | { readonly kind: 'index'; readonly target: Filter; readonly key: Filter }
  | { readonly kind: 'slice'; readonly target: Filter; readonly from: Filter; readonly to: Filter }
  | { readonly kind: 'iterate'; readonly target: Filter }
  | { readonly kind: 'try'; readonly body: Filter; readonly rescue?: Filter }
  | { readonly kind: 'array'; readonly body: Filter }
  | { readonly kind: 'object'; readonly entries: readonly (readonly [Filter, Filter])[] }
  | { readonly kind: 'binary'; readonly operator: string; readonly left: Filter; readonly right: Filter }
  | { readonly kind: 'bind'; readonly value: Filter; readonly name: string; readonly body: Filter }
  | { readonly kind: 'if'; readonly test: Filter; readonly whenTrue: Filter; readonly whenFalse: Filter }
  | {
      readonly kind: 'reduce';
      readonly source: Filter;
      readonly name: string;
      readonly start: Filter;
      readonly update: Filter;
    }
  | {
      readonly kind: 'define';
      readonly name: string;
      readonly parameters: readonly string[];
      readonly body: Filter;
      readonly rest: Filter;
    }
  | { readonly kind: 'call'; readonly name: string; readonly args: readonly Filter[] };

/** Thrown for any part of jq that we do not model. */
export class UnmodelledJq {}

export const IDENTITY: Filter = { kind: 'identity' };
export const ASSIGNMENTS = ['=', '|=', '+=', '-=', '//='];
