import { Unknown } from '../../unknown';
import { DICT, pairsOf, TUPLE } from '../builtins/collections';
import { bindArguments } from '../compile/functions';
import { call, callSpecial } from '../runtime/calls';
import { isTrue, knownTextOf } from '../runtime/conversions';
import { dictOf, setOf } from '../runtime/dicts';
import { raise } from '../runtime/errors';
import type { Interpreter } from '../runtime/interpreter';
import { listOf } from '../runtime/iteration';
import { builtin, keywordsIn, library, methods } from '../runtime/signatures';
import { typed } from '../runtime/typed';
import {
  Callable,
  Dict,
  type Field,
  Instance,
  type Keywords,
  Native,
  PyClass,
  PySet,
  Tuple,
  type Value,
} from '../runtime/values';

export const NAMED_TUPLE = new PyClass('NamedTuple');
export const TYPED_DICT = new PyClass('TypedDict');
const FIELD = new PyClass('Field');

const annotatedNames = new WeakMap<PyClass, readonly string[]>();

/** What `dataclasses.field` gives. */
class FieldOptions extends Native {
  readonly type = FIELD;

  constructor(readonly fallback: Field['fallback']) {
    super();
  }
}

export function isRecordBase(type: PyClass): boolean {
  return type === NAMED_TUPLE || type.inherits(TYPED_DICT);
}

/** Keeps a class's annotated names for the decorator or the base that turns them into fields. */
export function declareFields(type: PyClass, names: readonly string[]): void {
  if (names.length > 0) annotatedNames.set(type, names);
}

function constant(given: Value): Field['fallback'] {
  if (Array.isArray(given) || given instanceof Dict || given instanceof PySet)
    raise('ValueError', 'a mutable default for a field is not allowed: use default_factory');
  return () => given;
}

function fieldsOf(type: PyClass): Field[] {
  const fields = new Map(type.fields?.map((field) => [field.name, field]));
  for (const name of annotatedNames.get(type) ?? []) {
    const given = type.find(name);
    fields.set(name, {
      name,
      fallback: given instanceof FieldOptions ? given.fallback : given === undefined ? given : constant(given),
    });
  }
  const all = [...fields.values()];
  if (all.some((field, index) => !field.fallback && all[index - 1]?.fallback))
    raise('TypeError', 'a field without a default follows one with a default');
  return all;
}

function fieldValues(
  py: Interpreter,
  { name, fields = [] }: PyClass,
  args: readonly Value[],
  keywords: Keywords,
): Value[] {
  const parameters = fields.map((field) => ({ name: field.name, passed: 'either' as const }));
  const defaults = fields.map((field, index) =>
    index < args.length || keywords?.has(field.name) ? undefined : field.fallback?.(py),
  );
  return bindArguments(py, { name, parameters }, args, keywords, defaults) as Value[];
}

function namedValues(record: Instance | Tuple): [string, Value][] {
  return (record.type?.fields ?? []).map(({ name }, index) => [
    name,
    (record instanceof Tuple ? record.items[index] : record.attributes.get(name)) ?? null,
  ]);
}

function replaced(py: Interpreter, record: Value, changes: Value): Value {
  if (!(record instanceof Instance || record instanceof Tuple) || !record.type?.fields)
    raise('TypeError', 'not a dataclass');
  return call(py, record.type, [], new Map([...namedValues(record), ...keywordsIn(changes)]));
}

const NAMED_TUPLE_METHODS = methods<Tuple>({
  '_asdict()': (py, self) => dictOf(py, namedValues(self)),
  '_replace(**changes)': replaced,
});

function namedTuple(
  name: string,
  fields: readonly Field[],
  attributes: ReadonlyMap<string, Value> = new Map(),
): PyClass {
  const type = new PyClass(name, [TUPLE], new Map([...NAMED_TUPLE_METHODS, ...attributes]));
  type.fields = fields;
  type.construct = (py, args, keywords) => new Tuple(fieldValues(py, type, args, keywords), type);
  return type;
}

/** The finished class, for one that derives from `NamedTuple` or `TypedDict`. */
export function finishRecord(type: PyClass): PyClass {
  if (type.inherits(NAMED_TUPLE)) return namedTuple(type.name, fieldsOf(type), type.attributes);
  type.construct = DICT.construct;
  return type;
}

function dataclass(py: Interpreter, type: Value, frozen: Value = false, slots: Value = false): Value {
  if (!(type instanceof PyClass) || !type.definedByScript) return py.run.unsupported('such a dataclass');
  type.fields = fieldsOf(type);
  type.frozen = isTrue(py, frozen);
  if (isTrue(py, slots))
    type.attributes.set(
      '__slots__',
      type.fields.map(({ name }) => name),
    );
  const initialize = new Callable(
    '__init__',
    (_, [self = null, ...args], keywords) => {
      if (!(self instanceof Instance)) return py.run.unsupported('this call of `__init__`');
      const values = fieldValues(py, type, args, keywords);
      for (const [index, { name }] of (type.fields ?? []).entries()) self.attributes.set(name, values[index] ?? null);
      callSpecial(py, self, '__post_init__');
      return null;
    },
    'instance',
  );
  if (!type.attributes.has('__init__')) type.attributes.set('__init__', initialize);
  return type;
}

/** `copy.deepcopy`, and with `flatten` `dataclasses.asdict`. */
export function deepCopy(py: Interpreter, value: Value, flatten = false): Value {
  const copyAll = (pairs: readonly (readonly [Value, Value])[]): Dict =>
    dictOf(
      py,
      pairs.map(([key, item]) => [key, deepCopy(py, item, flatten)]),
    );
  if (Array.isArray(value)) return listOf(py, value).map((item) => deepCopy(py, item, flatten));
  if (value instanceof Tuple) return new Tuple(deepCopy(py, listOf(py, value), flatten) as Value[], value.type);
  if (value instanceof Dict) return Object.assign(copyAll(pairsOf(py, value)), { factory: value.factory });
  if (value instanceof PySet) return setOf(py, listOf(py, value), value.frozen);
  if (!(value instanceof Instance) || value.type.members) return value;
  return flatten && value.type.fields ? copyAll(namedValues(value)) : py.run.unsupported('copying an object');
}

export const DATACLASSES = library({
  'dataclass(type?, frozen=, slots=, repr=)': (py, type, ...options) =>
    type === undefined
      ? builtin('dataclass(type)', (_, later) => dataclass(py, later, ...options))
      : dataclass(py, type, ...options),
  'field(default=, default_factory=, repr=, metadata=)': (_, fallback, factory) =>
    new FieldOptions(
      factory !== undefined ? (py) => call(py, factory, []) : fallback === undefined ? fallback : constant(fallback),
    ),
  'asdict(record)': (py, record) =>
    record instanceof Instance || record instanceof Unknown
      ? deepCopy(py, record, true)
      : raise('TypeError', 'not a dataclass'),
  'replace(record, **changes)': replaced,
});

export const COLLECTIONS = library(
  {
    'namedtuple(name, fields)': (py, name, fields) => {
      const names = typeof fields === 'string' ? (fields.match(/\w+/g) ?? []) : listOf(py, fields);
      return namedTuple(
        knownTextOf(py, name),
        names.map((field) => ({ name: knownTextOf(py, field) })),
      );
    },
    'defaultdict(factory?:function|type, source?)': (py, factory = null, source = []) =>
      Object.assign(dictOf(py, pairsOf(py, source)), { factory }),
  },
  {
    OrderedDict: () => DICT,
    ...typed('`collections`', { Counter: 'Counter(items?,**counts)', deque: 'deque(iterable=,maxlen=:number)' }),
  },
);

const NAMESPACE = new PyClass('SimpleNamespace');

export const TYPES = library({
  'SimpleNamespace(**attributes)': (_, attributes) => new Instance(NAMESPACE, new Map(keywordsIn(attributes))),
});
