import { Unknown } from '../../unknown';
import { doubtIn, integerOf, knownTextOf, textOf } from '../runtime/conversions';
import { keysOf } from '../runtime/dicts';
import { traceOf } from '../runtime/display';
import { raise } from '../runtime/errors';
import { packageOf } from '../runtime/imports';
import type { Interpreter } from '../runtime/interpreter';
import { listOf } from '../runtime/iteration';
import { type Body, builtin, builtinClass, library, type Method } from '../runtime/signatures';
import { Dict, Native, type Value } from '../runtime/values';
import { currentStream, openFile, writeTo } from './files';

const LEVELS = { NOTSET: 0, DEBUG: 10, INFO: 20, WARN: 30, WARNING: 30, ERROR: 40, CRITICAL: 50, FATAL: 50 };
const RECORD = 'message, *args, exc_info=, extra=, stack_info=, stacklevel=';
const RECORD_FIELDS =
  /^(?:args|asctime|created|exc_info|filename|funcName|level(?:name|no)|lineno|message|module|msg|name|pathname|process|thread)$/;
const FIELD_IN_STYLE: Readonly<Record<string, RegExp>> = {
  '%': /%\(\w+\)[-#0+ ]*\d*(?:\.\d+)?[a-gioursx]/i,
  '{': /\{\w/,
  $: /\$\{?\w/,
};
const STYLE = "style=:'%'|'{'|'$'";
const MODES = "'a'|'w'|'x'|'a+'|'w+'|'at'|'wt'";
const ROTATION = 'backupCount=:number, encoding=:str, delay=';
const METHOD_LEVELS = Object.entries({
  debug: 10,
  info: 20,
  warning: 30,
  warn: 30,
  error: 40,
  exception: 40,
  critical: 50,
});

/** A logger, or a handler, which has a `stream`. Each record is written as unknown text, as formats are not modelled. */
class Logger extends Native {
  readonly type = LOGGER;
  readonly handlers: Value[] = [];
  level = 0;
  propagates = true;

  constructor(
    readonly parent?: Logger,
    readonly stream: Value = null,
  ) {
    super();
  }

  override property(_: Interpreter, name: string): Value | undefined {
    return name === 'handlers' ? this.handlers : name === 'level' ? this.level : undefined;
  }

  override assign(_: Interpreter, name: string, value: Value): boolean {
    if (name === 'propagate') this.propagates = value !== false;
    return name === 'propagate';
  }

  threshold(): number {
    return this.level || (this.parent?.threshold() ?? LEVELS.WARNING);
  }

  allHandlers(): Value[] {
    return [...this.handlers, ...((this.propagates && this.parent?.allHandlers()) || [])];
  }

  log(py: Interpreter, level: number, [message = null, args = null, , extra]: readonly Value[]): null {
    if (level < this.threshold()) return null;
    const taken = extra instanceof Dict ? keysOf(extra).find((key) => RECORD_FIELDS.test(String(key))) : undefined;
    if (taken) raise('KeyError', `Attempt to overwrite '${taken}' in LogRecord`);
    const handlers = this.allHandlers();
    for (const handler of handlers.length > 0 ? handlers : [new Logger(undefined, currentStream(py, 'stderr'))]) {
      if (!(handler instanceof Logger)) py.run.cloud('it logs through a handler that is not modelled');
      else if (handler.stream !== null && level >= handler.level)
        writeTo(py, handler.stream, `${py.run.unknown('a log record', traceOf(py, [message, args]))}\n`);
    }
    return null;
  }
}

/** An unknown level may let everything through. */
function levelOf(py: Interpreter, level: Value): number {
  if (level instanceof Unknown && level.name.startsWith('logging.'))
    raise('AttributeError', `There is no ${level.name}`);
  if (doubtIn(level)) return 1;
  if (typeof level !== 'string') return integerOf(py, level);
  return new Map(Object.entries(LEVELS)).get(level) ?? raise('ValueError', `Unknown level: '${level}'`);
}

const LOGGER = builtinClass<Logger>('logging.Logger', {
  ...Object.fromEntries(
    METHOD_LEVELS.map(([name, level]): [string, Method<Logger>] => [
      `${name}(${RECORD})`,
      (py, self, ...record) => self.log(py, level, record),
    ]),
  ),
  [`log(level:number, ${RECORD})`]: (py, self, level, ...record) => self.log(py, levelOf(py, level), record),
  'setLevel(level)': (py, self, level) => {
    self.level = levelOf(py, level);
    return null;
  },
  'addHandler(handler)': (_, self, handler) => {
    self.handlers.push(handler);
    return null;
  },
  'hasHandlers()': (_, self) => self.allHandlers().length > 0,
  'setFormatter(formatter)': () => null,
  'flush()': () => null,
});

function makeLoggers(): Map<string, Logger> {
  return new Map([['', new Logger()]]);
}

function loggerNamed(py: Interpreter, name: string): Logger {
  const loggers = py.state(makeLoggers);
  const logger = loggers.get(name) ?? new Logger(loggerNamed(py, packageOf(name)));
  loggers.set(name, logger);
  return logger;
}

const fileHandler: Body = (py, path) => new Logger(undefined, openFile(py, path, 'a'));

const formatter: Body = (py, format = null, _dates, style = '%') => {
  if (format && !doubtIn(format) && !FIELD_IN_STYLE[knownTextOf(py, style)]?.test(textOf(py, format)))
    raise('ValueError', `Invalid format for '${style}' style`);
  return py.unknown('`logging`');
};

const configure: Body = (py, file = null, handlers = null, stream = null, level = null, force = false, ...format) => {
  const root = loggerNamed(py, '');
  if (force === true) root.handlers.length = 0;
  if (root.handlers.length > 0) return null;
  if (format.length > 0) formatter(py, ...format);
  if ([file, handlers, stream].filter((given) => given !== null).length > 1)
    raise('ValueError', "only one of 'filename', 'handlers' and 'stream' may be given");
  if (handlers !== null) root.handlers.push(...listOf(py, handlers));
  else if (file !== null) root.handlers.push(fileHandler(py, file));
  else root.handlers.push(new Logger(undefined, stream ?? currentStream(py, 'stderr')));
  root.level = levelOf(py, level ?? root.level);
  return null;
};

export const LOGGING = library(
  {
    ...Object.fromEntries(
      METHOD_LEVELS.map(([name, level]): [string, Body] => [
        `${name}(${RECORD})`,
        (py, ...record) => configure(py) ?? loggerNamed(py, '').log(py, level, record),
      ]),
    ),
    'getLogger(name=)': (py, name = null) => loggerNamed(py, textOf(py, name ?? '')),
    [`basicConfig(filename=, handlers=, stream=, level=, force=, format=, datefmt=, ${STYLE}, filemode=:${MODES}, encoding=, errors=)`]:
      configure,
    'StreamHandler(stream=)': (py, stream = null) => new Logger(undefined, stream ?? currentStream(py, 'stderr')),
    [`FileHandler(path, mode=:${MODES}, encoding=)`]: fileHandler,
    'NullHandler()': () => new Logger(),
  },
  {
    ...LEVELS,
    // Each run has its own, since scripts assign to `Formatter.converter`.
    Formatter: () =>
      Object.assign(builtin(`Formatter(fmt=, datefmt=, ${STYLE})`, formatter), { attributes: new Map() }),
    Logger: LOGGER,
  },
);

export const LOGGING_HANDLERS = library({
  [`RotatingFileHandler(path, mode=:${MODES}, maxBytes=:number, ${ROTATION})`]: fileHandler,
  [`TimedRotatingFileHandler(path, when=:str, interval=:number, ${ROTATION}, utc=)`]: fileHandler,
});
