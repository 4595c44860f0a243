import { memoize } from '../../../model/memo';
import { words } from '../../../model/words';
import { isUncertain, tamed, Unknown } from '../../unknown';
import { numberIn, typeName } from './conversions';
import { traceOf } from './display';
import { raise } from './errors';
import type { Interpreter } from './interpreter';
import { builtin } from './signatures';
import { type Members, TYPES } from './type-members';
import { Bytes, type LazyMember, plain, Tuple, Typed, type Value } from './values';

/** What arithmetic and ordering (`<`) give, where they are defined. */
const OPERATIONS: readonly (readonly [RegExp, string])[] = [
  [/^number \S+ number$|^timedelta \/+ timedelta$/, 'number'],
  [/^datetime [+-] timedelta$|^timedelta \+ datetime$/, 'datetime'],
  [/^date [+-] timedelta$|^timedelta \+ date$/, 'date'],
  [/^(date|datetime|timedelta) - \1$|^timedelta ([+%] timedelta|[*/]+ number)$|^number \* timedelta$/, 'timedelta'],
  [/^list \+ list$/, 'list'],
  [/^Counter [-+&] Counter$|^\w*set [-&^<] \w*set$|dict view/, 'any'],
  [
    /^(str|bytes|list|tuple) \* number$|^number \* (str|bytes|list|tuple)$|^(\w+) < \3$|^tuple \+ tuple$|^bytes %| \| /,
    'any',
  ],
];

const TUPLES = /^(?:struct_time|stat_result|version_info)$/;
const READS_CLOCK = /^(?:now|utcnow|(?:utc)?fromtimestamp)$/;
/** These reject text which is not in their format. */
const MAY_REJECT = /^(?:fromisoformat|strptime|\w*b64decode)$/;

/** Undefined where the value may be of any type. */
export function kindOf(given: Value): string | undefined {
  const value = plain(given);
  if (value instanceof Unknown) return value instanceof Typed ? value.type : undefined;
  if (value instanceof Tuple) return 'tuple';
  return numberIn(value) === undefined ? typeName(value) : 'number';
}

export function mayBe(value: Value, ...types: readonly string[]): boolean {
  const kind = kindOf(value);
  if (kind === undefined || types.includes(kind)) return true;
  return (
    typeof value === 'string' &&
    types.some((type) => (isUncertain(value) ? type.startsWith("'") : type === `'${value}'`))
  );
}

function ofType(type: string, text: string): Value {
  if (type === 'str' || type === 'word') return type === 'str' ? text : tamed(text);
  return type === 'any' ? new Unknown(text) : type === 'bytes' ? new Bytes(text) : new Typed(text, type);
}

/** `source` gives the hole that a result comes from, once it has been told the arguments. */
function memberOf(heading: string, type: string, source: (inputs: string) => string): Value {
  const [name = '', list] = heading.split(/[()]/);
  if (list === undefined) return ofType(type, source(''));
  return builtin(heading, (py, ...args) => {
    const text = source(traceOf(py, args));
    if (MAY_REJECT.test(name)) py.mayRaise('ValueError', text);
    const isPlain = args.every((given) => typeof given !== 'string' || /^[\w%:.,+/ -]*$/.test(given));
    const result = ofType(type === 'word' && !isPlain ? 'str' : type, text);
    if (result instanceof Typed && READS_CLOCK.test(name) && args.every((given) => given === null || kindOf(given)))
      result.hasZone = args.some((given) => kindOf(given ?? null) === 'timezone');
    return result;
  });
}

function headingsOf(members: Members): Map<string, readonly [heading: string, type: string]> {
  return new Map(
    Object.entries(members).flatMap(([type, headings]) =>
      words(headings).map((heading) => [heading.replace(/\(.*/, ''), [heading, type]] as const),
    ),
  );
}

const headings = memoize((type) => headingsOf(TYPES[type] ?? {}));

/** As `harmless`, for members whose arguments and types we know. */
export function typed(reason: string, members: Members): Record<string, LazyMember> {
  const lazy = ([heading, type]: readonly [string, string]): LazyMember => {
    return (py) => memberOf(heading, type, (inputs) => py.run.unknown(reason, inputs));
  };
  return Object.fromEntries(Array.from(headingsOf(members), ([name, member]) => [name, lazy(member)]));
}

export function typedAttribute(py: Interpreter, target: Typed, name: string): Value {
  const member = headings(target.type).get(name);
  // The module and its class of the same name are often mixed up.
  if (target.type === 'type datetime' && /^(?:datetime|timedelta|timezone|UTC)$/.test(name))
    raise('AttributeError', `type object 'datetime.datetime' has no attribute '${name}'`);
  if (!member) {
    py.run.cloud(`\`${target.type}.${name}\` is not modelled, and may not exist`);
    return py.derived(target.text);
  }
  return memberOf(...member, (inputs) => {
    const text = py.run.derived(target.text + inputs);
    if (name === 'update') Object.assign(target, { text });
    return text;
  });
}

/** What an operation makes of uncertain text, where the type of that is known. */
export function typedFrom(py: Interpreter, type: string, text: string): Value {
  return ofType(type, py.run.derived(text));
}

/** Whether it is unknown, but certainly neither text nor a container. */
export function isScalar(value: Value): value is Typed {
  return value instanceof Typed && !headings(value.type).has('[]');
}

export function refuseScalar(value: Value, complaint: string): void {
  if (isScalar(value)) raise('TypeError', `'${value.type}' object ${complaint}`);
}

/** The type that an operator gives, one of whose sides is unknown. Raises where the two do not go together. */
export function resultType(operator: string, left: Value, right: Value): string {
  const [first, second] = [left, right].map((side) => kindOf(side)?.replace(TUPLES, 'tuple'));
  if (!first || !second) return 'any';
  if (first === 'datetime' && new Set([zoneOf(left), zoneOf(right), undefined]).size === 3)
    raise('TypeError', 'only one of two times has a time zone');
  const type = OPERATIONS.find(([pattern]) => pattern.test(`${first} ${operator} ${second}`))?.[1];
  return type ?? raise('TypeError', `unsupported operand types: '${first}' and '${second}'`);
}

function zoneOf(value: Value): boolean | undefined {
  return value instanceof Typed && value.type === 'datetime' ? value.hasZone : undefined;
}

export function operateOnUnknown(py: Interpreter, operator: string, left: Value, right: Value): Value {
  const result = typedFrom(py, resultType(operator, left, right), traceOf(py, [left, right]));
  if (result instanceof Typed) result.hasZone = zoneOf(left);
  return result;
}
