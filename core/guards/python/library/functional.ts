import { isCaughtBy } from '../compile/exceptions';
import { call } from '../runtime/calls';
import { lookUp, store } from '../runtime/dicts';
import type { Interpreter } from '../runtime/interpreter';
import { iterate, PyIterator } from '../runtime/iteration';
import { builtin, builtinClass, harmless, keywordsIn, library } from '../runtime/signatures';
import { Callable, Dict, Instance, Native, Tuple, type Value } from '../runtime/values';
import { deepCopy, NAMED_TUPLE, TYPED_DICT } from './records';

const UNCHANGED = builtin('decorator(target)', (_, target) => target);

function cached(target: Value, receives: Callable['receives'] = 'instance'): Callable {
  const results = new Dict();
  return new Callable(
    'cached',
    (py, args, keywords) => {
      const key = new Tuple([...args, ...[...(keywords ?? [])].flat(1)]);
      const known = lookUp(py, results, key);
      if (known !== undefined) return known;
      const result = call(py, target, args, keywords);
      store(py, results, key, result);
      return result;
    },
    receives,
  );
}

export const FUNCTOOLS = library({
  'wraps(original)': () => UNCHANGED,
  'cache(target)': (_, target) => cached(target),
  'lru_cache(maxsize=, typed=)': (_, target = null) =>
    target instanceof Callable ? cached(target) : builtin('lru_cache(target)', (_py, later) => cached(later)),
  'partial(target, *args, **keywords)': (_, target, fixed, others) =>
    new Callable('partial', (py, args, keywords) => {
      const named = new Map([...keywordsIn(others), ...(keywords ?? [])]);
      return call(py, target, [...(fixed as Value[]), ...args], named.size > 0 ? named : undefined);
    }),
});

function* chained(py: Interpreter, sources: Value): Iterable<Value> {
  for (const source of iterate(py, sources)) yield* iterate(py, source);
}

const CHAIN = builtin('chain(*sources)', (py, sources) => PyIterator.over(chained(py, sources)));

export const ITERTOOLS = library({}, { chain: CHAIN });

export const COPY = library({ 'deepcopy(value)': (py, value) => deepCopy(py, value) });

class Manager extends Native {
  readonly type = MANAGER;

  constructor(
    readonly enter: () => Value,
    /** Tells whether the exception, if any, is suppressed. */
    readonly leave: (exception: Instance | undefined) => boolean,
  ) {
    super();
  }
}

const MANAGER = builtinClass<Manager>('context manager', {
  '__enter__()': (_, self) => self.enter(),
  '__exit__(type, exception, traceback)': (_, self, _type, exception) =>
    self.leave(exception instanceof Instance ? exception : undefined),
});

function generatorManager(py: Interpreter, steps: Value): Manager {
  const unsupported = (): never => py.run.unsupported('this use of `contextmanager`');
  const advance = (): IteratorResult<Value> => (steps instanceof PyIterator ? steps.next() : unsupported());
  return new Manager(
    () => {
      const { done, value } = advance();
      return done ? unsupported() : value;
    },
    (exception) => (exception || !advance().done ? unsupported() : false),
  );
}

export const CONTEXTLIB = library({
  'suppress(*types)': (py, types) =>
    new Manager(
      () => null,
      (exception) => exception !== undefined && isCaughtBy(py, exception, new Tuple(types as Value[])),
    ),
  'contextmanager(start)': (_, start) =>
    new Callable(
      'contextmanager',
      (py, args, keywords) => generatorManager(py, call(py, start, args, keywords)),
      'instance',
    ),
});

const ABSTRACT_TYPES = `
  Callable Collection Container Generator Hashable Iterable Iterator Mapping MutableMapping MutableSequence Sequence Set`;

export const COLLECTIONS_ABC = library({}, harmless('typing', ABSTRACT_TYPES, 'an abstract type'));

export const TYPING = library(
  { 'cast(type, value)': (_, _type, value) => value },
  {
    ...harmless(
      'typing',
      `${ABSTRACT_TYPES} AbstractSet Annotated Any AnyStr BinaryIO ClassVar DefaultDict Deque Dict Final FrozenSet Generic
      IO List Literal Match Never NoReturn NotRequired Optional Pattern Protocol Required Self TextIO Tuple Type TypeAlias
      TypeGuard TypeVar Union`,
      'an abstract type',
    ),
    TYPE_CHECKING: false,
    NamedTuple: () => NAMED_TUPLE,
    TypedDict: () => TYPED_DICT,
    final: UNCHANGED,
    overload: UNCHANGED,
    override: UNCHANGED,
    runtime_checkable: UNCHANGED,
  },
);

export const ABC = library(
  {
    'abstractmethod(method)': (_, method) => {
      if (method instanceof Callable) method.attributes?.set('__isabstractmethod__', true);
      return method;
    },
  },
  harmless('abc', 'ABC'),
);
