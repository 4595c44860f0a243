import { call } from '../runtime/calls';
import { contains } from '../runtime/comparisons';
import { isTrue, knownTextOf } from '../runtime/conversions';
import { exitWith } from '../runtime/exits';
import type { Interpreter } from '../runtime/interpreter';
import { listOf } from '../runtime/iteration';
import { builtinClass, harmless, keywordsIn, library } from '../runtime/signatures';
import { Instance, Native, PyClass, Tuple, type Value } from '../runtime/values';

const USAGE_ERROR = 2;
const SETTINGS = /^(?:action|choices|const|default|dest|help|metavar|nargs|required|type)$/;
const NAMESPACE = new PyClass('Namespace');

interface Option {
  /** Empty for a positional argument. */
  readonly flags: readonly string[];
  readonly name: string;
  readonly settings: ReadonlyMap<string, Value>;
}

class Parser extends Native {
  readonly type = PARSER;
  readonly options: Option[] = [];

  parse(py: Interpreter, given: Value): [Instance, string[]] {
    const words = listOf(py, given ?? py.launch.argv.slice(1)).map((word) => knownTextOf(py, word));
    const values = new Map<string, Value>();
    const positionals = this.options.filter(({ flags }) => flags.length === 0);
    const extra: string[] = [];
    for (let word = words.shift(); word !== undefined; word = words.shift()) {
      const [, flag, attached] = /^(--?[^=]+)(?:=(.*))?$/s.exec(word) ?? [];
      const option = flag ? this.options.find(({ flags }) => flags.includes(flag)) : positionals.shift();
      // It may be an abbreviation, a cluster of letters, or a request for help.
      if (!option && flag) py.run.unsupported(`the option \`${flag}\``);
      const action = option?.settings.get('action') ?? 'store';
      if (!option) extra.push(word);
      else if (action !== 'store') values.set(option.name, action === 'store_true');
      else values.set(option.name, converted(py, option, flag ? (attached ?? operandIn(py, words)) : word));
    }
    for (const option of this.options) if (!values.has(option.name)) values.set(option.name, fallbackOf(py, option));
    return [new Instance(NAMESPACE, values), extra];
  }
}

function refuse(py: Interpreter): never {
  py.process.stderr.write('usage error\n');
  return exitWith(py, USAGE_ERROR);
}

function operandIn(py: Interpreter, words: string[]): string {
  const word = words.shift() ?? refuse(py);
  return word.startsWith('-') ? py.run.unsupported('a value that looks like an option') : word;
}

function converted(py: Interpreter, { settings }: Option, text: string): Value {
  const [type = null, choices = null] = [settings.get('type'), settings.get('choices')];
  if (
    type instanceof PyClass &&
    /^(int|float)$/.test(type.name) &&
    !/^\d+$/.test(text) &&
    !(type.name === 'float' && /^\d*\.\d+$/.test(text))
  )
    py.run.unsupported(`\`${text}\` as a number`);
  const value = type === null ? text : call(py, type, [text]);
  return choices === null || contains(py, choices, value) ? value : refuse(py);
}

function fallbackOf(py: Interpreter, option: Option): Value {
  const { flags, settings } = option;
  if (flags.length === 0 ? !settings.has('nargs') : isTrue(py, settings.get('required') ?? false)) refuse(py);
  const [action = 'store', fallback, type = null] = [
    settings.get('action'),
    settings.get('default'),
    settings.get('type'),
  ];
  if (fallback === undefined) return action === 'store' ? null : action === 'store_false';
  return typeof fallback === 'string' && type !== null ? call(py, type, [fallback]) : fallback;
}

function addArgument(py: Interpreter, parser: Parser, given: Value, others: Value): null {
  const names = (given as Value[]).map((name) => knownTextOf(py, name));
  const flags = names.filter((name) => name.startsWith('-'));
  const settings = keywordsIn(others);
  const isModelled =
    !(/^store_/.test(String(settings.get('action'))) && settings.has('type')) &&
    [...settings.keys()].every((setting) => SETTINGS.test(setting)) &&
    /^store(_true|_false)?$/.test(knownTextOf(py, settings.get('action') ?? 'store')) &&
    (!settings.has('nargs') || (settings.get('nargs') === '?' && flags.length === 0));
  if (!isModelled) py.run.unsupported('such a command-line argument');
  const spelled = flags.find((flag) => flag.startsWith('--')) ?? flags[0];
  const name = settings.get('dest') ?? spelled?.replace(/^-+/, '').replaceAll('-', '_') ?? names[0] ?? '';
  parser.options.push({ flags, name: knownTextOf(py, name), settings });
  return null;
}

const PARSER = builtinClass<Parser>('argparse.ArgumentParser', {
  'add_argument(*names, **settings)': addArgument,
  'parse_args(args=)': (py, self, args = null) => {
    const [values, extra] = self.parse(py, args);
    return extra.length > 0 ? refuse(py) : values;
  },
  'parse_known_args(args=)': (py, self, args = null) => new Tuple(self.parse(py, args)),
  'error(message)': refuse,
});

export const ARGPARSE = library(
  { 'ArgumentParser(prog=, usage=, description=, epilog=, formatter_class=, add_help=)': () => new Parser() },
  {
    ...harmless('argparse', 'ArgumentDefaultsHelpFormatter RawDescriptionHelpFormatter RawTextHelpFormatter'),
    Namespace: NAMESPACE,
  },
);
