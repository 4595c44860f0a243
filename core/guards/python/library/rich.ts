import { isTrue } from '../runtime/conversions';
import { traceOf } from '../runtime/display';
import { builtinClass, harmless, keywordsIn, library, type Method } from '../runtime/signatures';
import { Native, type Value } from '../runtime/values';
import { currentStream, writeTo } from './files';

/** `rich`, with which hooks colour their messages. It wraps lines, so the text that it writes is unknown. */
class Console extends Native {
  readonly type = CONSOLE;

  constructor(readonly stream: Value) {
    super();
  }
}

const print: Method<Console> = (py, self, values) => {
  const message = traceOf(py, [values]);
  if (/^\s*\{/.test(message)) py.run.cloud('it prints JSON through `rich`, which may wrap its lines');
  writeTo(py, self.stream, `${py.run.unknown('what `rich` prints', message)}\n`);
  return null;
};

const CONSOLE = builtinClass<Console>('rich.console.Console', {
  'print(*values, **options)': print,
  'log(*values, **options)': print,
  'rule(*values, **options)': print,
});

export const RICH_CONSOLE = library({
  'Console(**options)': (py, others) => {
    const options = keywordsIn(others);
    const usual = currentStream(py, isTrue(py, options.get('stderr') ?? false) ? 'stderr' : 'stdout');
    return new Console(options.get('file') ?? usual);
  },
});

export const RICH_WIDGETS = library({}, harmless('rich', 'Markdown Panel Syntax Table Text Theme'));
