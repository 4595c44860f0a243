import { Disk } from '../../disk';
import { Capture, DISCARD, environmentOf, Input, type Output, type Process } from '../../process';
import { isUncertain, type Status, Unknown } from '../../unknown';
import { pairsOf } from '../builtins/collections';
import { holeFor, isTrue, knownTextOf, numberIn, textOf } from '../runtime/conversions';
import { exceptionClass, raise } from '../runtime/errors';
import { Halt } from '../runtime/exits';
import type { Interpreter } from '../runtime/interpreter';
import { listOf } from '../runtime/iteration';
import { builtinClass, keywordsIn, library } from '../runtime/signatures';
import { mayBe } from '../runtime/typed';
import { Bytes, Native, PyClass, Tuple, Typed, type Value } from '../runtime/values';
import { Environ, environOf } from './environment';
import { existingFolder } from './file-actions';
import { pathText, Stream } from './files';

type Options = ReadonlyMap<string, Value>;

const [PIPE, STDOUT, DEVNULL] = [-1, -2, -3];
const KNOWN_OPTIONS =
  /^(bufsize|capture_output|check|close_fds|creationflags|cwd|encoding|env|errors|input|shell|start_new_session|std(in|out|err)|text|timeout|universal_newlines)$/;
const OPTION_TYPES = Object.entries({ timeout: ['number'], stdin: ['number', 'file'], encoding: ['str'] });
const ONLY_FOR_RUN = ['capture_output', 'check', 'input'];
const SUBPROCESS_ERROR = exceptionClass('SubprocessError');
const CALLED_PROCESS_ERROR = new PyClass('CalledProcessError', [SUBPROCESS_ERROR]);

/** The hook's own stdout. A child's text would overtake what Python still holds in its buffer. */
function inheritedOutput(py: Interpreter): Output {
  return {
    write: (text) => {
      if (py.unflushed && text !== '') py.run.cloud('the order of its output depends on buffering');
      py.process.stdout.write(text);
    },
  };
}

function spawn(py: Interpreter, argv: readonly string[], changes: Partial<Process> = {}): Status {
  const { run } = py;
  const child = { ...py.process, argv, cwd: py.cwd, env: environOf(py), stdout: inheritedOutput(py), ...changes };
  const status = run.within(run.source, () => run.spawn(child));
  const [program = ''] = argv;
  if (program.includes('/') && (status === 126 || status === 127)) {
    const path = Disk.resolve(child.cwd, program);
    if (run.disk.presence(path, true) === 'missing')
      raise('FileNotFoundError', `No such file or directory: '${program}'`);
    if (run.disk.isExecutable(path) === false) raise('PermissionError', `Permission denied: '${program}'`);
    run.unsupported('a program that cannot start');
  }
  return status;
}

function argvOf(py: Interpreter, command: Value, usesShell: boolean): string[] {
  if (command instanceof Typed && command.type === 'list') return argvOf(py, holeFor(py, command), usesShell);
  const isList = Array.isArray(command) || command instanceof Tuple;
  const words = (isList ? listOf(py, command) : [command]).map((word) =>
    typeof word === 'number' ? textOf(py, word) : pathText(py, word),
  );
  if (usesShell) return ['sh', '-c', ...words];
  if (/^[^/]* /.test(words[0] ?? ' ')) raise('FileNotFoundError', `No such file or directory: '${words[0] ?? ''}'`);
  return words;
}

class Child extends Native {
  readonly type = CHILD;
  private status: Status | undefined;
  private readonly captured = new Map<string, Capture>();

  constructor(
    private readonly py: Interpreter,
    private readonly command: Value,
    private readonly options: Options,
    /** The streams of a `Popen` are files, where those of a finished `run` are text. */
    readonly isOpen = false,
  ) {
    super();
    for (const name of options.keys())
      if (!KNOWN_OPTIONS.test(name)) py.run.unsupported(`\`subprocess\` with \`${name}=\``);
    for (const [name, types] of OPTION_TYPES)
      if (!mayBe(options.get(name) ?? null, 'NoneType', ...types)) py.run.unsupported(`this value for \`${name}=\``);
    if (this.has('capture_output') && (options.get('stdout') ?? options.get('stderr') ?? null) !== null)
      raise('ValueError', 'stdout and stderr arguments may not be used with capture_output');
  }

  finish(input = this.options.get('input') ?? null): this {
    if (this.status !== undefined) return this;
    const { py, options } = this;
    const [cwd = null, env = null] = [options.get('cwd'), options.get('env')];
    const stdout = this.outputFor('stdout') ?? inheritedOutput(py);
    const sleptBefore = py.run.slept;
    this.status = spawn(py, argvOf(py, this.command, this.has('shell')), {
      stdin: this.inputFor(input),
      stdout,
      stderr: options.get('stderr') === STDOUT ? stdout : (this.outputFor('stderr') ?? py.process.stderr),
      cwd: cwd === null ? py.cwd : existingFolder(py, cwd),
      env:
        env === null || env instanceof Environ
          ? environOf(py)
          : environmentOf(
              new Map(pairsOf(py, env).map(([name, value]) => [knownTextOf(py, name), pathText(py, value)])),
            ),
    });
    if (py.run.slept - sleptBefore >= (numberIn(options.get('timeout') ?? null) ?? Number.POSITIVE_INFINITY))
      py.run.unsupported('a child process that times out');
    return this.has('check') ? this.check() : this;
  }

  check(): this {
    if (this.py.run.succeeds(this.status ?? 0)) return this;
    const [stdout, stderr] = [this.output('stdout'), this.output('stderr')];
    const details = { returncode: this.returnCode(), stdout, output: stdout, stderr, cmd: this.command };
    return raise(CALLED_PROCESS_ERROR, 'a command failed', details);
  }

  returnCode(): Value {
    if (this.status === undefined) return null;
    return typeof this.status === 'number'
      ? this.status
      : (this.py.run.settle(this.status) ?? new Unknown(this.status.text));
  }

  output(name: string): Value {
    const text = this.captured.get(name)?.text;
    if (text === undefined) return null;
    return this.isText() ? text.replace(/\r\n?/g, '\n') : new Bytes(text);
  }

  override property(_: Interpreter, name: string): Value | undefined {
    if (name === 'args') return this.command;
    if (name === 'pid') return this.py.unknown('a process id');
    if (name === 'returncode') return this.returnCode();
    return (name === 'stdout' || name === 'stderr') && !this.isOpen ? this.output(name) : undefined;
  }

  private has(option: string): boolean {
    return isTrue(this.py, this.options.get(option) ?? null);
  }

  private isText(): boolean {
    return ['text', 'universal_newlines', 'encoding', 'errors'].some((option) => this.has(option));
  }

  private inputFor(input: Value): Input {
    const source = this.options.get('stdin') ?? null;
    if (input === null)
      return source === null ? this.py.process.stdin : source instanceof Stream ? source.readable() : new Input('');
    if (this.isText() === input instanceof Bytes && !(input instanceof Unknown))
      raise(
        input instanceof Bytes ? 'AttributeError' : 'TypeError',
        'text needs text=True, and bytes need it left out',
      );
    return new Input(input instanceof Bytes ? input.text : textOf(this.py, input));
  }

  private outputFor(name: string): Output | undefined {
    const target = this.has('capture_output') ? PIPE : (this.options.get(name) ?? null);
    if (target === null) return undefined;
    if (target === DEVNULL) return DISCARD;
    if (target instanceof Stream && target.output)
      return target.descriptor === 1 ? inheritedOutput(this.py) : target.output;
    if (target !== PIPE) this.py.run.unsupported(`this value for \`${name}=\``);
    const capture = new Capture(this.py.run);
    this.captured.set(name, capture);
    return capture;
  }
}

function running(child: Child): Child {
  return child.isOpen ? child : raise('AttributeError', 'a `CompletedProcess` lacks the methods of a `Popen`');
}

const CHILD: PyClass = builtinClass<Child>('subprocess.Popen', {
  'communicate(input=, timeout=)': (_, self, input) =>
    new Tuple([running(self).finish(input).output('stdout'), self.output('stderr')]),
  'wait(timeout=)': (_, self) => running(self).finish().returnCode(),
  'check_returncode()': (_, self) => self.check() && null,
  '__enter__()': (_, self) => running(self),
  '__exit__(*error)': (_, self) => self.finish() && null,
});

function finished(py: Interpreter, command: Value, options: Options, fixed: Record<string, Value> = {}): Child {
  return new Child(py, command, new Map([...options, ...Object.entries(fixed)])).finish();
}

/** The keyword arguments of a function that takes fewer than `run` does. */
function optionsWithout(refused: readonly string[], others: Value): Options {
  const options = keywordsIn(others);
  const stray = refused.find((name) => options.has(name));
  return stray ? raise('TypeError', `got an unexpected keyword argument '${stray}'`) : options;
}

/** `os.system`, which gives the status as `wait` does. */
export function runShellCommand(py: Interpreter, command: string): Value {
  const status = spawn(py, ['sh', '-c', command]);
  return typeof status === 'number' ? status * 256 : py.run.succeeds(status) ? 0 : new Unknown(status.text);
}

export function replaceProcess(py: Interpreter, program: Value, args: Value): never {
  if (py.unflushed) py.run.unsupported('output that `os.exec` may discard');
  throw new Halt(spawn(py, [pathText(py, program), ...argvOf(py, args, false).slice(1)]));
}

export const SUBPROCESS = library(
  {
    'run(command, **options)': (py, command, options) => finished(py, command, keywordsIn(options)),
    'call(command, **options)': (py, command, options) =>
      finished(py, command, optionsWithout(ONLY_FOR_RUN, options)).returnCode(),
    'check_call(command, **options)': (py, command, options) =>
      finished(py, command, optionsWithout(ONLY_FOR_RUN, options), { check: true }).returnCode(),
    'check_output(command, **options)': (py, command, options) =>
      finished(py, command, optionsWithout(['check', 'stdout'], options), { check: true, stdout: PIPE }).output(
        'stdout',
      ),
    'getoutput(command)': (py, command) => {
      const text = textOf(
        py,
        finished(py, command, new Map(), { shell: true, text: true, stdout: PIPE, stderr: STDOUT }).output('stdout'),
      );
      return isUncertain(text.slice(-1)) ? py.run.derived(text) : text.replace(/\n$/, '');
    },
    'Popen(command, **options)': (py, command, others) => {
      const options = optionsWithout([...ONLY_FOR_RUN, 'timeout'], others);
      const child = new Child(py, command, options, true);
      return options.get('stdin') === PIPE ? child : child.finish();
    },
  },
  {
    PIPE,
    STDOUT,
    DEVNULL,
    CompletedProcess: CHILD,
    SubprocessError: SUBPROCESS_ERROR,
    CalledProcessError: CALLED_PROCESS_ERROR,
    TimeoutExpired: new PyClass('TimeoutExpired', [SUBPROCESS_ERROR]),
  },
);
