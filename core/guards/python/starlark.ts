import type { Json } from '../../model/json';
import { MAX_NESTING } from '../../model/limits';
import type { Location } from '../../model/location';
import { memoize } from '../../model/memo';
import { wordSet, words } from '../../model/words';
import { SyntaxProblem } from '../../syntax/python/problem';
import type { RegexRunner } from '../../syntax/regex/runner';
import { Source } from '../../syntax/source';
import { DISCARD, environmentOf, Input } from '../process';
import { GiveUp, Run } from '../run';
import type { World } from '../world';
import { pythonBuiltins } from './builtins/catalog';
import { compileModule } from './compile/module';
import { Frame } from './compile/scope';
import { typeName } from './runtime/conversions';
import { traceOf } from './runtime/display';
import { argumentsOf, Raised, raise } from './runtime/errors';
import { Interpreter } from './runtime/interpreter';
import { builtin } from './runtime/signatures';
import { Callable, Dict, Module, Tuple, type Value } from './runtime/values';
import { parseStarlark } from './starlark-syntax';

const MAX_STEPS = 400_000;
const SHARED_BUILTINS = words('all any bool dict enumerate int len list max min range reversed sorted str tuple zip');
const CACHED_FILES = 100;

/** A scan may be started several times, and a long file takes far longer to parse than to run. */
const compilerFor = memoize((names) =>
  memoize((text) => {
    const parsed = parseStarlark(text, wordSet(names));
    return parsed instanceof SyntaxProblem ? parsed : compileModule(parsed);
  }, CACHED_FILES),
);

export interface StarlarkCall {
  readonly name: string;
  readonly args: Json[];
  readonly keywords: Record<string, Json>;
  readonly at: Location;
}

export type StarlarkResult =
  | { readonly kind: 'calls'; readonly calls: StarlarkCall[] }
  /** Real Starlark rejects the file too. */
  | { readonly kind: 'error'; readonly problem: string; readonly at: Location }
  | { readonly kind: 'unknown'; readonly reason: string; readonly at: Location };

/** Evaluates a Starlark file, and lists its calls of the host's `functions`. */
export function runStarlark(
  file: string,
  text: string,
  functions: readonly string[],
  regexes: RegexRunner,
): StarlarkResult {
  const source = new Source(file, text);
  const calls: StarlarkCall[] = [];
  const predefined = predefinedNames(functions, calls);
  const py = isolatedInterpreter(source, predefined, regexes);
  try {
    const compiled = compilerFor([...predefined.keys()].join(' '))(text);
    if (compiled instanceof SyntaxProblem) {
      const at = source.locate(compiled.offset);
      return compiled.beyondLimits
        ? { kind: 'unknown', reason: compiled.message, at }
        : { kind: 'error', problem: compiled.message, at };
    }
    compiled(new Frame(py, new Module(file, source)));
    const [choice] = py.run.choices;
    return choice ? { kind: 'unknown', ...py.run.doubtAbout(choice.on) } : { kind: 'calls', calls };
  } catch (error) {
    const at = py.run.here();
    if (error instanceof GiveUp) return { kind: 'unknown', ...error.doubt };
    if (error instanceof RangeError) return { kind: 'unknown', reason: 'it nests too deeply', at };
    if (!(error instanceof Raised)) throw error;
    const message = traceOf(py, argumentsOf(error.exception));
    return {
      kind: 'error',
      problem: error.exception.type.name === 'KeyError' ? `the key \`${message}\` is missing` : message,
      at,
    };
  }
}

function predefinedNames(functions: readonly string[], calls: StarlarkCall[]): Map<string, Value> {
  const recorder = (name: string): Callable =>
    new Callable(name, (py, args, keywords = new Map()) => {
      calls.push({
        name,
        args: args.map((value) => toJson(py, name, value)),
        keywords: Object.fromEntries(Array.from(keywords, ([key, value]) => [key, toJson(py, name, value)])),
        at: py.run.here(),
      });
      return null;
    });
  return new Map<string, Value>([
    ...SHARED_BUILTINS.map((name) => [name, pythonBuiltins().get(name) ?? null] as const),
    [
      'fail',
      builtin('fail(*reasons)', (py, reasons) => raise('Exception', `it calls fail: ${traceOf(py, [reasons])}`)),
    ],
    ...functions.map((name) => [name, recorder(name)] as const),
  ]);
}

function toJson(py: Interpreter, callee: string, value: Value, depth = 0): Json {
  py.run.step(0.1);
  if (depth > MAX_NESTING) py.run.giveUp('it nests too deeply');
  if (typeof value === 'string') return py.requireKnown(value);
  if (value === null || typeof value !== 'object') return value;
  if (Array.isArray(value)) return value.map((item) => toJson(py, callee, item, depth + 1));
  if (value instanceof Dict)
    return Object.fromEntries(
      Array.from(value.entries.values(), ([key, item]) => [traceOf(py, [key]), toJson(py, callee, item, depth + 1)]),
    );
  const cure = value instanceof Tuple ? '; write a list, in square brackets' : '';
  return raise('TypeError', `\`${callee}\` does not take a ${typeName(value)}${cure}`);
}

/** Starlark has no files, programs or environment. */
function isolatedInterpreter(
  source: Source,
  predefined: ReadonlyMap<string, Value>,
  regexes: RegexRunner,
): Interpreter {
  const world: World = {
    files: { read: () => ({ kind: 'missing' }), stat: () => undefined, list: () => [] },
    regexes,
    home: '/',
    project: '/',
    branch: '',
    assumedFiles: [],
    reaches: () => false,
    mightAppear: () => false,
  };
  const run = new Run(world, source, (child) => child.run.unsupported('a program'), [], { steps: MAX_STEPS });
  const streams = { stdin: new Input(''), stdout: DISCARD, stderr: DISCARD };
  const host = { run, argv: [], env: environmentOf(new Map()), cwd: '/', ...streams };
  return new Interpreter(host, predefined, { language: 'starlark', argv: [], importFolders: [], text: source.text });
}
