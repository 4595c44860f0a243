import { builtin, builtinClass, harmless, library } from '../runtime/signatures';
import { Native } from '../runtime/values';

/** Shared modules of hooks often define a command line that the hook never starts. Starting it is not modelled. */
class Application extends Native {
  readonly type = APPLICATION;
}

const REGISTER = builtin('register(command)', (_, command) => command);

const APPLICATION = builtinClass<Application>('typer.Typer', {
  'command(*args, **options)': () => REGISTER,
  'callback(*args, **options)': () => REGISTER,
  'add_typer(*args, **options)': () => null,
});

export const TYPER = library({ 'Typer(**options)': () => new Application() }, harmless('typer', 'Argument Option'));
