import { dirname } from 'pathe';
import { Disk } from '../../disk';
import { DISCARD, Input, type Output, opensByName } from '../../process';
import { HOLES, hasWildHole, isUncertain, Unknown } from '../../unknown';
import { requireUtf8 } from '../builtins/strings';
import { getAttribute } from '../runtime/attributes';
import { call } from '../runtime/calls';
import { integerOf, isTrue, knownTextOf, textOf } from '../runtime/conversions';
import { toText } from '../runtime/display';
import { raise } from '../runtime/errors';
import type { Interpreter } from '../runtime/interpreter';
import { iterate, listOf } from '../runtime/iteration';
import { builtinClass, library } from '../runtime/signatures';
import { typedFrom } from '../runtime/typed';
import { Bytes, Module, Native, type PyClass, type Value } from '../runtime/values';

/** A path given as a string or as a `Path`, as written. */
export function pathText(py: Interpreter, value: Value): string {
  if (typeof value === 'number') py.run.unsupported('a file descriptor');
  return value instanceof Native && value.identity ? value.identity() : textOf(py, value);
}

export function absolutePath(py: Interpreter, value: Value): string {
  const text = pathText(py, value);
  return text === '' ? raise('FileNotFoundError', "No such file or directory: ''") : Disk.resolve(py.cwd, text);
}

export function raiseMissing(path: string): never {
  raise('FileNotFoundError', `No such file or directory: '${path}'`);
}

export function refuseFolder(py: Interpreter, path: string): void {
  if (py.run.disk.presence(path) === 'directory') raise('IsADirectoryError', `Is a directory: '${path}'`);
}

export function requireWritable(py: Interpreter, path: string): void {
  if (!py.run.disk.mayWriteIn(dirname(path))) raise('PermissionError', `Permission denied: '${path}'`);
}

export function requireParent(py: Interpreter, path: string): void {
  if (path.startsWith('/dev/')) return;
  const folder = dirname(path);
  if (!isUncertain(path.charAt(0)) && !py.run.disk.exists(folder, 'directory', true)) raiseMissing(path);
  requireWritable(py, path);
}

export class Stream extends Native {
  readonly type = STREAM;
  closed = false;

  constructor(
    readonly input: Input | undefined,
    readonly output: Output | undefined,
    readonly binary = false,
    /** The file descriptor, for a standard stream. */
    readonly descriptor?: number,
  ) {
    super();
  }

  override property(py: Interpreter, name: string): Value | undefined {
    if (name === 'buffer' && !this.binary) return new Stream(this.input, this.output, true, this.descriptor);
    if (name === 'encoding' || name === 'name') return py.run.unknownWord(`the ${name} of a file`);
    return name === 'closed' ? this.closed : undefined;
  }

  override *iterate(py: Interpreter): Iterable<Value> {
    const input = this.readable();
    if (hasWildHole(input.remaining)) yield* iterate(py, new Unknown(input.readAll()));
    for (let line = input.readUntil('\n'); line !== ''; line = input.readUntil('\n')) yield this.wrap(line);
  }

  readable(): Input {
    if (this.closed) raise('ValueError', 'I/O operation on closed file');
    return this.input ?? raise('OSError', 'not readable');
  }

  wrap(text: string): Value {
    return this.binary ? new Bytes(text) : text;
  }

  write(py: Interpreter, data: Value): Value {
    if (this.closed) raise('ValueError', 'I/O operation on closed file');
    if (this.binary !== data instanceof Bytes && !(data instanceof Unknown))
      raise('TypeError', `write() argument must be ${this.binary ? 'bytes' : 'str'}`);
    const text = data instanceof Bytes ? data.text : textOf(py, data);
    (this.output ?? raise('OSError', 'not writable')).write(text);
    if (this.descriptor === 1) {
      py.unflushed = true;
      if (this.output?.toAgent && py.unknownAnswers.some((answer) => text.includes(answer)))
        py.run.cloud(`its answer depends on ${py.run.doubtAbout(text).reason}`);
    }
    return /[\u0080-\uffff]/.test(text) ? py.unknown('a length') : text.length;
  }
}

function flush(py: Interpreter, self: Stream): null {
  if (self.descriptor === 1) py.unflushed = false;
  return null;
}

function close(py: Interpreter, self: Stream): null {
  self.closed = true;
  return flush(py, self);
}

/** Reads part of a stream. Where a hole comes first, both that part and the rest are unknown. */
function readPart(py: Interpreter, self: Stream, length: (text: string) => number): Value {
  const input = self.readable();
  const text = input.readAll();
  const part = text.slice(0, length(text));
  if (!isUncertain(part)) input.remaining = text.slice(part.length);
  else input.remaining = py.run.derived(text);
  return self.wrap(isUncertain(part) ? py.run.derived(text) : part);
}

const STREAM: PyClass = builtinClass<Stream>('file', {
  'read(size?)': (py, self, size = null) =>
    size === null || size === -1 ? self.wrap(self.readable().readAll()) : readPart(py, self, () => integerOf(py, size)),
  'readline()': (py, self) =>
    hasWildHole(self.readable().remaining)
      ? readPart(py, self, (text) => text.indexOf('\n') + 1 || text.length)
      : self.wrap(self.readable().readUntil('\n')),
  'readlines()': (py, self) =>
    hasWildHole(self.readable().remaining) ? typedFrom(py, 'list', self.readable().readAll()) : listOf(py, self),
  'write(data)': (py, self, data) => self.write(py, data),
  'writelines(lines)': (py, self, lines) => {
    for (const line of lines instanceof Unknown ? [py.derived(lines.text)] : listOf(py, lines)) self.write(py, line);
    return null;
  },
  'flush()': flush,
  'close()': close,
  'isatty()': () => false,
  'fileno()': (py, self) => self.descriptor ?? py.unknown('a file descriptor'),
  'reconfigure(encoding=, errors=, line_buffering=, newline=)': (py, _, encoding = null) => {
    requireUtf8(py, encoding, 'é');
    return null;
  },
  '__enter__()': (_, self) => self,
  '__exit__(*error)': close,
});

export function standardStreams({ process }: Interpreter): Readonly<Record<'stdin' | 'stdout' | 'stderr', Stream>> {
  return {
    stdin: new Stream(process.stdin, undefined, false, 0),
    stdout: new Stream(undefined, process.stdout, false, 1),
    stderr: new Stream(undefined, process.stderr, false, 2),
  };
}

/** As it stands now: a script may have replaced `sys.stdout`. */
export function currentStream(py: Interpreter, name: 'stdin' | 'stdout' | 'stderr'): Value {
  const system = py.modules.get('sys');
  return (system instanceof Module ? system.globals.get(name) : undefined) ?? py.state(standardStreams)[name];
}

function readFile(py: Interpreter, path: string, binary = false): string {
  const { disk } = py.run;
  refuseFolder(py, path);
  if (isUncertain(path)) disk.exists(path, 'file', true);
  const text = disk.readIfPresent(path) ?? raiseMissing(path);
  return binary || !text.includes('\r') ? text : text.replace(/\r\n?/g, '\n');
}

export function openFile(py: Interpreter, file: Value, modeValue: Value = 'r', encoding: Value = null): Stream {
  const mode = knownTextOf(py, modeValue);
  if (!/^[rwax][bt]?$|^[wa]\+$/.test(mode)) py.run.unsupported(`opening a file with the mode \`${mode}\``);
  const binary = mode.includes('b');
  if (binary && encoding !== null) raise('ValueError', "binary mode doesn't take an encoding argument");
  const path = file === 0 ? '/dev/stdin' : absolutePath(py, file);
  const standard = /^\/dev\/(stdin|stdout|stderr)$/.exec(path)?.[1] as 'stdin' | undefined;
  if (standard) {
    const { input, output, descriptor } = py.state(standardStreams)[standard];
    if (file !== 0 && !opensByName(py.run, input ?? output ?? DISCARD)) raise('OSError', `No such device: '${path}'`);
    return new Stream(input, output, binary, descriptor);
  }
  if (path === '/dev/tty') py.mayRaise('OSError', py.run.unknown('whether there is a terminal'));
  if (mode.startsWith('r')) {
    const text = readFile(py, path, binary);
    if (encoding !== 'utf-8-sig') requireUtf8(py, encoding, text);
    return new Stream(new Input(encoding === 'utf-8-sig' ? text.replace(/^\uFEFF/, '') : text), undefined, binary);
  }
  requireUtf8(py, encoding);
  requireParent(py, path);
  const { disk } = py.run;
  refuseFolder(py, path);
  if (mode.startsWith('x') && py.run.disk.exists(path)) raise('FileExistsError', `File exists: '${path}'`);
  disk.write(path, '', mode.startsWith('a'));
  const write = (text: string): void => {
    if (encoding !== null) requireUtf8(py, encoding === 'utf-8-sig' ? null : encoding, text.replace(HOLES, ''));
    disk.write(path, text, true);
  };
  const unread = mode.includes('+') ? new Input(py.run.unknown('a file that is open for writing')) : undefined;
  return new Stream(unread, { write }, binary);
}

/** `open`, whose third argument is not the encoding. */
export function open(py: Interpreter, ...[file = null, mode, buffering = -1, encoding]: Value[]): Stream {
  if (integerOf(py, buffering) === 0 && !textOf(py, mode ?? '').includes('b'))
    raise('ValueError', "can't have unbuffered text I/O");
  return openFile(py, file, mode, encoding);
}

export function writeTo(py: Interpreter, file: Value, text: string): void {
  if (file instanceof Stream) file.write(py, text);
  else call(py, getAttribute(py, file, 'write'), [text]);
}

export function printTo(py: Interpreter, ...[values, separator, end, file, flushes]: (Value | undefined)[]): null {
  const texts = (values as Value[]).map((value) => toText(py, value));
  const target = file ?? currentStream(py, 'stdout');
  writeTo(py, target, texts.join(textOf(py, separator ?? ' ')) + textOf(py, end ?? '\n'));
  return target instanceof Stream && isTrue(py, flushes ?? false) ? flush(py, target) : null;
}

export function readInput(py: Interpreter): Value {
  const line = textOf(py, call(py, getAttribute(py, currentStream(py, 'stdin'), 'readline'), []));
  return line === '' ? raise('EOFError', 'EOF when reading a line') : line.replace(/\n$/, '');
}

export const IO = library({
  'open(path, mode=, buffering=, encoding=, errors=, newline=:str)': open,
  'TextIOWrapper(stream, encoding=, errors=, line_buffering=, newline=)': (py, stream, encoding = null) => {
    requireUtf8(py, encoding, 'é');
    if (!(stream instanceof Stream) || !stream.binary) return py.run.unsupported('this use of `TextIOWrapper`');
    return new Stream(stream.input, stream.output, false, stream.descriptor);
  },
  'StringIO(text)': (py, text) =>
    new Stream(new Input(textOf(py, text)), { write: () => py.run.unsupported('writing to a `StringIO`') }),
});
