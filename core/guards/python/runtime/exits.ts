import { type Status, Unknown, UnknownStatus, withEllipses } from '../../unknown';
import { toText } from './display';
import { argumentsOf, Raised, SYSTEM_EXIT } from './errors';
import type { Interpreter } from './interpreter';
import { Instance, plain, Tuple, type Value } from './values';

/** Ends the process at once, past every `except` and `finally`, as `os._exit` and `os.exec` do. */
export class Halt {
  constructor(readonly status: Status) {}
}

export function statusFor(code: Value): Status {
  const value = plain(code);
  if (value instanceof Unknown) return new UnknownStatus(value.text);
  if (typeof value === 'number' || typeof value === 'boolean') return ((Number(value) % 256) + 256) % 256;
  return value === null ? 0 : 1;
}

/** `sys.exit`. It is noted here, at its line, even if a bare `except` swallows it later. */
export function exitWith(py: Interpreter, code: Value): never {
  const status = statusFor(code);
  if (typeof status === 'number') py.run.noteExit(status);
  throw new Raised(new Instance(SYSTEM_EXIT, new Map([['args', new Tuple(code === null ? [] : [code])]])));
}

function describeException(py: Interpreter, exception: Instance): string {
  const [message = ''] = argumentsOf(exception);
  const text = exception.type.name === 'KeyError' ? toText(py, exception) : toText(py, message);
  return text === '' ? exception.type.name : `${exception.type.name}: ${text}`;
}

/** What the process does about an exception that nothing caught. */
export function finishWith(py: Interpreter, { exception, at }: Raised): Status {
  const { run, process } = py;
  if (exception.type.inherits(SYSTEM_EXIT)) {
    const [code = null] = argumentsOf(exception);
    if (statusFor(code) === 1 && typeof plain(code) !== 'number') process.stderr.write(`${toText(py, code)}\n`);
    return statusFor(code);
  }
  if (exception.type.name === 'KeyboardInterrupt') run.unsupported('an interrupt');
  const where = at ?? run.here();
  const description = describeException(py, exception);
  process.stderr.write(`Traceback (most recent call last):\n${description}\n`);
  const message = `The script crashes here (${withEllipses(description).slice(0, 200)}) and exits 1, which blocks nothing. Mend the line, or catch the error and exit 2.`;
  // A name that is not defined is wrong whichever way led to it.
  run.within({ locate: () => where }, () =>
    exception.type.name === 'NameError'
      ? run.fault('hook-crashes', message)
      : run.faultIfCertain('hook-crashes', message),
  );
  return 1;
}
