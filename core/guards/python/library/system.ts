import { Unknown } from '../../unknown';
import { integerOf, knownTextOf, numberIn } from '../runtime/conversions';
import { raise } from '../runtime/errors';
import { exitWith } from '../runtime/exits';
import type { Interpreter } from '../runtime/interpreter';
import { builtinClass, harmless, library } from '../runtime/signatures';
import { typed } from '../runtime/typed';
import { Module, Native, Tuple, type Value } from '../runtime/values';
import { standardStreams } from './files';

/** Hooks run under bash, so on Linux or macOS. */
function isMac({ run }: Interpreter): boolean {
  return run.assume('the kind of system', false);
}

/** `sys.modules`. Python loads many modules of its own accord, so only the presence of ours is certain. */
class LoadedModules extends Native {
  readonly type = LOADED_MODULES;

  override contains(py: Interpreter, name: Value): boolean {
    return py.modules.has(knownTextOf(py, name)) || py.run.choose(py.run.unknown('which modules are loaded'));
  }

  override item(py: Interpreter, name: Value): Value {
    return py.modules.get(knownTextOf(py, name)) ?? py.run.unsupported('this use of `sys.modules`');
  }

  override setItem(py: Interpreter, name: Value, module: Value): void {
    if (!(module instanceof Module || module instanceof Unknown)) py.run.unsupported('this use of `sys.modules`');
    py.modules.set(knownTextOf(py, name), module);
  }
}

const LOADED_MODULES = builtinClass<LoadedModules>('sys.modules', {
  'get(name)': (py, self, name) => (self.contains(py, name) ? self.item(py, name) : null),
});

export const SYS = library(
  { 'exit(code?)': (py, code = null) => exitWith(py, code) },
  {
    ...typed('the release of Python', {
      str: 'version prefix base_prefix getdefaultencoding()',
      number: 'hexversion',
      version_info: 'version_info',
      any: 'exc_info()',
    }),
    argv: (py) => [...py.launch.argv],
    path: (py) => [...py.launch.importFolders],
    modules: () => new LoadedModules(),
    stdin: (py) => py.state(standardStreams).stdin,
    stdout: (py) => py.state(standardStreams).stdout,
    stderr: (py) => py.state(standardStreams).stderr,
    __stdout__: (py) => py.state(standardStreams).stdout,
    __stderr__: (py) => py.state(standardStreams).stderr,
    platform: (py) => (isMac(py) ? 'darwin' : 'linux'),
    executable: '/usr/bin/python3',
    maxsize: Number.MAX_SAFE_INTEGER,
  },
);

export const PLATFORM = library(
  { 'system()': (py) => (isMac(py) ? 'Darwin' : 'Linux') },
  typed('the kind of system', {
    str: 'machine() node() platform() python_version() release() version()',
    any: 'uname()',
  }),
);

export const TIME = library(
  {
    'sleep(seconds)': (py, seconds) => {
      if (seconds instanceof Unknown) py.requireKnown(seconds.text);
      const duration = numberIn(seconds) ?? raise('TypeError', 'a number is required');
      py.run.slept += duration < 0 ? raise('ValueError', 'sleep length must be non-negative') : duration;
      if (py.alarmAt !== undefined && py.run.slept >= py.alarmAt) py.run.unsupported('an alarm that goes off');
      return null;
    },
  },
  typed('the time', {
    number: 'time() time_ns() monotonic() perf_counter() mktime(time:struct_time|tuple)',
    word: 'ctime(time?:number) strftime(format:str,time?:struct_time|tuple)',
    struct_time: 'gmtime(time?:number) localtime(time?:number)',
  }),
);

/** The payload is written as the hook starts, so stdin is always ready. */
export const SELECT = library({
  'select(readers, writers, errors, timeout?)': (py, readers, _writers, _errors, timeout = null) => {
    const isStdin = Array.isArray(readers) && readers.length === 1 && readers[0] === py.state(standardStreams).stdin;
    if (!isStdin || numberIn(timeout) === 0) py.run.unsupported('this use of `select`');
    return new Tuple([readers, [], []]);
  },
});

/** Hooks set an alarm against hanging. No signal arrives in a run that does not hang. */
export const SIGNAL = library(
  {
    'signal(number, handler:function)': (py) => py.unknown('a signal handler'),
    'alarm(seconds)': (py, seconds) => {
      py.alarmAt = seconds === 0 ? undefined : py.run.slept + integerOf(py, seconds);
      return 0;
    },
  },
  harmless('signal', 'SIGALRM SIGHUP SIGINT SIGPIPE SIGTERM SIG_DFL SIG_IGN'),
);
