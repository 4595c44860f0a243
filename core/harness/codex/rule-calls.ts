import type { Json } from '../../model/json';
import type { Location } from '../../model/location';

/** One call of a rule function, with its arguments evaluated. */
export interface RuleCall {
  readonly name: string;
  readonly positional: readonly Json[];
  readonly named: Readonly<Record<string, Json>>;
  readonly at: Location;
}

export type RuleCalls =
  | { readonly kind: 'ran'; readonly calls: readonly RuleCall[] }
  | { readonly kind: 'error'; readonly problem: string; readonly at: Location }
  | { readonly kind: 'unknown'; readonly reason: string };

export function ruleCallsOf(_file: string, _text: string, _functions: readonly string[]): RuleCalls {
  return { kind: 'unknown', reason: 'Starlark is not evaluated' };
}
