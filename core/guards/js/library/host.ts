import { toPrimitive, uncertaintyOf } from '../runtime/conversions';
import { fail } from '../runtime/errors';
import { derivedText, opaqueOf } from '../runtime/opaque';
import type { Realm } from '../runtime/realm';
import type { Native, Value } from '../runtime/values';

type Primitive = undefined | null | boolean | number | string;
type PureFunction = (...args: never[]) => Primitive;

/** Calls one of the host's pure functions, chosen by us, on known primitives. Its errors become the script's. */
export function callHost(realm: Realm, pure: PureFunction, self: Primitive, args: readonly Value[]): Primitive {
  let result: Primitive;
  try {
    result = Reflect.apply(pure, self, args) as Primitive;
  } catch (error) {
    const kind = error instanceof URIError ? 'URIError' : error instanceof RangeError ? 'RangeError' : 'TypeError';
    // The stack may have run out inside the function, which is our limit and not the script's error.
    if (!(error instanceof Error) || error.message.includes('call stack')) throw error;
    fail(realm, kind, `\`${pure.name}\` is given an invalid argument`);
  }
  return typeof result === 'string' ? realm.run.bounded(result) : result;
}

export function hostFunction(pure: PureFunction, gives: 'text' | 'number' | 'boolean'): Native {
  return (realm, args) => {
    const operands = args.map((argument) => toPrimitive(realm, argument, gives === 'text' ? 'string' : 'number'));
    const doubts = operands
      .map((operand) => uncertaintyOf(typeof operand === 'string' ? realm.run.bounded(operand) : operand) ?? '')
      .join('');
    if (doubts === '') return callHost(realm, pure, undefined, operands);
    if (gives === 'boolean') return realm.run.choose(doubts);
    return gives === 'text' ? derivedText(realm, doubts) : opaqueOf(doubts, 'number');
  };
}
