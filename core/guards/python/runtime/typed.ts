import { memoize } from '../../../model/memo';
import { words } from '../../../model/words';
import { tamed, Unknown } from '../../unknown';
import { doubtIn, numberIn, typeName } from './conversions';
import { traceOf } from './display';
import { raise } from './errors';
import type { Interpreter } from './interpreter';
import { builtin } from './signatures';
import { Bytes, type LazyMember, plain, Typed, type Value } from './values';

/**
 * Headings without blanks, by the type that they give. A parameter may end in `:type`, and a name without brackets is
 * an attribute. A `word` is a string as plain as the strings that it is made from; `any` is of no known type.
 */
type Members = Readonly<Record<string, string>>;

const DAY = 'year month day weekday() isoweekday() toordinal()';
const CLOCK = 'hour minute second microsecond';
const FORMATS = 'strftime(format:str) isoformat(sep=:str,timespec=:str) ctime()';
const PARSERS = 'fromisoformat(text:str) strptime(text:str,format:str)';
const UNITS = words('days seconds microseconds milliseconds minutes hours weeks');

const numeric = (names: readonly string[]): string => names.map((name) => `${name}=:number`).join();

/** `[]` marks a tuple, and `__call__` is what calling the value does. */
const TYPES: Readonly<Record<string, Members>> = {
  number: { any: 'is_integer()' },
  datetime: {
    number: `${DAY} ${CLOCK} timestamp()`,
    word: `${FORMATS} tzname()`,
    datetime: `astimezone(tz=:timezone) replace(${numeric(words(`year month day ${CLOCK}`))},tzinfo=:timezone)`,
    date: 'date()',
    any: 'tzinfo utcoffset() time() isocalendar() timetuple()',
  },
  date: {
    number: DAY,
    word: 'strftime(format:str) isoformat() ctime()',
    date: `replace(${numeric(words('year month day'))})`,
    any: 'isocalendar() timetuple()',
  },
  timedelta: { number: 'days seconds microseconds total_seconds()' },
  'type datetime': {
    datetime: `__call__(*fields,**others) now(tz=:timezone) utcnow() today() min max combine(*parts,**others) ${PARSERS}
      fromtimestamp(time:number,tz=:timezone) utcfromtimestamp(time:number)`,
  },
  'type date': { date: '__call__(*fields,**others) today() fromtimestamp(time:number) fromisoformat(text:str)' },
  'type timedelta': { timedelta: `__call__(${numeric(UNITS)})` },
  'type timezone': { timezone: '__call__(offset:timedelta,name=:str) utc' },
  struct_time: { number: 'tm_year tm_mon tm_mday tm_hour tm_min tm_sec tm_wday tm_yday tm_isdst', any: '[]' },
  stat_result: {
    number: 'st_size st_mode st_uid st_gid st_ino st_dev st_nlink st_atime st_mtime st_ctime st_mtime_ns st_ctime_ns',
    any: '[]',
  },
  version_info: { number: 'major minor micro', any: '[] releaselevel' },
  UUID: { word: 'hex urn', number: 'int', bytes: 'bytes' },
  hash: { word: 'hexdigest() name', bytes: 'digest()', hash: 'copy()', any: 'update(data:bytes)' },
};

/** What arithmetic and ordering (`<`) give, where they are defined. */
const OPERATIONS: readonly (readonly [RegExp, string])[] = [
  [/^number \S+ number$|^timedelta \/+ timedelta$/, 'number'],
  [/^datetime [+-] timedelta$|^timedelta \+ datetime$/, 'datetime'],
  [/^date [+-] timedelta$|^timedelta \+ date$/, 'date'],
  [/^(date|datetime|timedelta) - \1$|^timedelta ([+%] timedelta|[*/]+ number)$|^number \* timedelta$/, 'timedelta'],
  [/^(str|bytes|list|tuple) \* number$|^number \* (str|bytes|list|tuple)$|^(\w+) < \3$|^bytes %| \| /, 'any'],
];

/** These reject text which is not in their format. */
const MAY_REJECT = /^(?:fromisoformat|strptime|\w*b64decode)$/;

/** Undefined where the value may be of any type. */
function kindOf(given: Value): string | undefined {
  const value = plain(given);
  if (value instanceof Unknown) return value instanceof Typed ? value.type : undefined;
  return numberIn(value) === undefined ? typeName(value) : 'number';
}

export function mayBe(value: Value, ...types: readonly string[]): boolean {
  const kind = kindOf(value);
  return kind === undefined || types.includes(kind);
}

function ofType(type: string, text: string): Value {
  if (type === 'str' || type === 'word') return type === 'str' ? text : tamed(text);
  return type === 'any' ? new Unknown(text) : type === 'bytes' ? new Bytes(text) : new Typed(text, type);
}

/** `source` gives the hole that a result comes from, once it has been told the arguments. */
function memberOf(heading: string, type: string, source: (inputs: string) => string): Value {
  const [name = '', list] = heading.split(/[()]/);
  if (list === undefined) return ofType(type, source(''));
  return builtin(heading.replace(/:[\w|]+/g, ''), (py, ...args) => {
    for (const [index, parameter] of list.split(',').entries()) {
      const [written = '', wanted] = parameter.split(':');
      const isLeftOut = (args[index] ?? null) === null && /[=?]$/.test(written);
      if (wanted && !isLeftOut && !mayBe(args[index] ?? null, ...wanted.split('|')))
        raise('TypeError', `${name}() needs ${wanted.replaceAll('|', ' or ')}`);
    }
    const text = source(traceOf(py, args));
    if (MAY_REJECT.test(name)) py.mayRaise('ValueError', text);
    const isPlain = args.every((given) => typeof given !== 'string' || /^[\w%:.,+/ -]*$/.test(given));
    return ofType(type === 'word' && !isPlain ? 'str' : type, text);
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

export function numberFrom(py: Interpreter, value: Value): Typed {
  return new Typed(py.run.derived(doubtIn(value)), 'number');
}

/** Whether it is unknown, but certainly neither text nor a container. */
export function isScalar(value: Value): value is Typed {
  return value instanceof Typed && !headings(value.type).has('[]');
}

export function refuseScalar(value: Value, complaint: string): void {
  if (isScalar(value)) raise('TypeError', `'${value.type}' object ${complaint}`);
}

/** The result of an operator, one of whose sides is unknown. */
export function operateOnUnknown(py: Interpreter, operator: string, left: Value, right: Value): Value {
  const text = py.run.derived(traceOf(py, [left, right]));
  const [first, second] = [kindOf(left), kindOf(right)];
  if (!first || !second || !(isScalar(left) || isScalar(right))) return new Unknown(text);
  const type = OPERATIONS.find(([pattern]) => pattern.test(`${first} ${operator} ${second}`))?.[1];
  return type ? ofType(type, text) : raise('TypeError', `unsupported operand types: '${first}' and '${second}'`);
}
