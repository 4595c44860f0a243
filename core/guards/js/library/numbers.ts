import { toKnownNumber, toKnownText, toNumber, truthy } from '../runtime/conversions';
import { unknownNumber } from '../runtime/opaque';
import { type JsFunction, type JsObject, type Native, Opaque, PROTOTYPES } from '../runtime/values';
import { builtinClass, eachNamed, type Members, membersOf, namespace } from './define';
import { callHost, hostFunction } from './host';

export const NUMBER_PARSERS: Members = {
  parseInt: hostFunction(Number.parseInt, 'number'),
  parseFloat: hostFunction(Number.parseFloat, 'number'),
};

function formatting(name: string): Native {
  return (realm, args, self) =>
    callHost(
      realm,
      Number.prototype[name as 'toFixed'],
      toKnownNumber(realm, self),
      args.map((argument) => (argument === undefined ? argument : toKnownNumber(realm, argument))),
    );
}

function numberTest(test: (value: unknown) => boolean): Native {
  return ({ run }, [value]) => (value instanceof Opaque ? run.choose(value.text) : test(value));
}

export function numberClass(): JsFunction {
  return builtinClass('Number', {
    prototype: PROTOTYPES.number,
    mayHave: membersOf(Number.prototype),
    call: (realm, args) => (args.length === 0 ? 0 : toNumber(realm, args[0])),
    methods: {
      ...eachNamed('toFixed toPrecision toString valueOf', formatting),
      toLocaleString: (({ run }) => run.unknownWord('the locale')) satisfies Native,
    },
    statics: {
      ...NUMBER_PARSERS,
      ...eachNamed('isFinite isInteger isNaN isSafeInteger', (name) => numberTest(Number[name as 'isNaN'])),
      ...eachNamed(
        'EPSILON MAX_SAFE_INTEGER MIN_SAFE_INTEGER MAX_VALUE NaN NEGATIVE_INFINITY POSITIVE_INFINITY',
        (name) => Number[name as 'NaN'],
      ),
    },
  });
}

export function booleanClass(): JsFunction {
  return builtinClass('Boolean', {
    prototype: PROTOTYPES.boolean,
    mayHave: membersOf(Boolean.prototype),
    call: (realm, [value]) => truthy(realm, value),
    methods: { toString: ((realm, _, self) => String(truthy(realm, self))) satisfies Native },
  });
}

export function symbolClass(): JsFunction {
  return builtinClass('Symbol', {
    prototype: PROTOTYPES.symbol,
    mayHave: membersOf(Symbol.prototype),
    call: (realm, [name]) => Symbol(name === undefined ? name : toKnownText(realm, name)),
    methods: {},
    statics: { iterator: Symbol.iterator, asyncIterator: Symbol.asyncIterator },
  });
}

export function mathNamespace(): JsObject {
  return namespace('Math', {
    ...eachNamed('abs ceil exp floor imul log log10 log2 max min pow round sign sqrt trunc', (name) =>
      hostFunction(Math[name as 'max'], 'number'),
    ),
    ...eachNamed('E LN2 LN10 PI', (name) => Math[name as 'PI']),
    random: (realm) => unknownNumber(realm, 'a random number'),
  });
}
