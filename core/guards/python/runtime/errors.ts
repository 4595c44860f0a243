import type { Location } from '../../../model/location';
import { methods } from './signatures';
import { Instance, PyClass, Tuple, type Value } from './values';

/** A Python exception on its way up. */
export class Raised {
  /** Set by the first to catch it, while the run is still at the line that raised it. */
  at: Location | undefined;

  constructor(readonly exception: Instance) {}
}

/** Each parent, followed by its children. */
const FAMILIES = [
  'BaseException Exception SystemExit KeyboardInterrupt GeneratorExit',
  `Exception ArithmeticError AssertionError AttributeError EOFError ImportError LookupError MemoryError NameError OSError
    RuntimeError StopIteration SyntaxError SystemError TypeError ValueError Warning`,
  'ArithmeticError OverflowError ZeroDivisionError',
  'ImportError ModuleNotFoundError',
  'LookupError IndexError KeyError',
  'NameError UnboundLocalError',
  `OSError BlockingIOError ChildProcessError ConnectionError FileExistsError FileNotFoundError InterruptedError
    IsADirectoryError NotADirectoryError PermissionError ProcessLookupError TimeoutError`,
  'ConnectionError BrokenPipeError ConnectionRefusedError ConnectionResetError',
  'RuntimeError NotImplementedError RecursionError',
  'ValueError UnicodeError',
  'UnicodeError UnicodeDecodeError UnicodeEncodeError',
  'Warning DeprecationWarning FutureWarning RuntimeWarning SyntaxWarning UserWarning',
];

export const BASE_EXCEPTION = new PyClass(
  'BaseException',
  [],
  methods<Instance>({
    '__init__(*args)': (_, self, args) => {
      self.attributes.set('args', new Tuple(args as Value[]));
      return null;
    },
  }),
);

function builtinExceptions(): ReadonlyMap<string, PyClass> {
  const classes = new Map([['BaseException', BASE_EXCEPTION]]);
  for (const family of FAMILIES) {
    const [parent = '', ...children] = family.split(/\s+/);
    for (const child of children) classes.set(child, new PyClass(child, [classes.get(parent) as PyClass]));
  }
  for (const alias of ['IOError', 'EnvironmentError']) classes.set(alias, classes.get('OSError') as PyClass);
  return classes;
}

export const EXCEPTIONS = builtinExceptions();

export function exceptionClass(name: string, parent = 'Exception'): PyClass {
  return EXCEPTIONS.get(name) ?? new PyClass(name, [exceptionClass(parent)]);
}

export const SYSTEM_EXIT = exceptionClass('SystemExit');

/** Stands for some subclass of `Exception`, we cannot tell which. */
export const UNKNOWN_ERROR = exceptionClass('an unknown error');

/** The attributes of a class and its children, beside those of every exception. */
const DETAILS: Readonly<Record<string, string>> = {
  BaseException: 'add_note with_traceback',
  AttributeError: 'name obj',
  ImportError: 'msg name path',
  NameError: 'name',
  OSError: 'errno filename filename2 strerror',
  StopIteration: 'value',
  SyntaxError: 'end_lineno end_offset filename lineno msg offset text',
  UnicodeError: 'encoding end object reason start',
  JSONDecodeError: 'colno doc lineno msg pos',
};

export function mayHaveDetail(type: PyClass, name: string): boolean {
  if (!EXCEPTIONS.has(type.name) && !DETAILS[type.name]) return name !== 'message' || type === UNKNOWN_ERROR;
  return name.startsWith('__') || type.lineage.some((each) => DETAILS[each.name]?.split(' ').includes(name));
}

/** Marks an exception whose message is ours, and so may differ from Python's. No script can spell this attribute. */
export const RAISED_BY_US = 'raised by us';

export function raise(type: string | PyClass, message: Value, details: Readonly<Record<string, Value>> = {}): never {
  const attributes = new Map(Object.entries<Value>({ ...details, args: new Tuple([message]), [RAISED_BY_US]: true }));
  throw new Raised(new Instance(typeof type === 'string' ? exceptionClass(type) : type, attributes));
}

export function argumentsOf({ attributes }: Instance): readonly Value[] {
  const args = attributes.get('args');
  return args instanceof Tuple ? args.items : [];
}
