import { parse as parseToml } from 'smol-toml';
import { parse as parseYaml } from 'yaml';
import { memoize } from '../../../model/memo';
import { isUncertain } from '../../unknown';
import { exceptionClass, raise } from '../runtime/errors';
import type { Interpreter } from '../runtime/interpreter';
import { library } from '../runtime/signatures';
import { Native, type PyClass, type Value } from '../runtime/values';
import { Stream } from './files';
import { contentOf, fromData, readWhole } from './json';

const CACHED_FILES = 100;
const MAX_LENGTH = 200_000;
const YAML_ERROR = exceptionClass('YAMLError');
const TOML_ERROR = exceptionClass('TOMLDecodeError', 'ValueError');
/** Unquoted values that our YAML parser and PyYAML read differently: `y`, `n` and `1e3`. */
const READ_DIFFERENTLY = /(?:^|[:,[-] *)(?:[ynYN]|\d+e\d+) *(?:[:,\]#]|$)/m;

function tolerant(parse: (text: string) => unknown): (text: string) => unknown {
  return memoize((text) => {
    try {
      return text.length > MAX_LENGTH ? undefined : parse(text);
    } catch {
      return undefined;
    }
  }, CACHED_FILES);
}

const yamlData = tolerant((text) =>
  READ_DIFFERENTLY.test(text)
    ? undefined
    : parseYaml(text, { version: '1.1', mapAsMap: true, uniqueKeys: false, logLevel: 'error' }),
);
const tomlData = tolerant((text) => parseToml(text));

/** Our parsers are not Python's, so what they reject is unknown rather than an error. */
function load(py: Interpreter, source: Value, parse: (text: string) => unknown, error: PyClass): Value {
  const text = source instanceof Native ? readWhole(py, source) : contentOf(py, source);
  py.run.disk.noteParse(text);
  const data = isUncertain(text) ? undefined : parse(text);
  if (data !== undefined) return fromData(py, data);
  const doubt = isUncertain(text) ? text : py.run.unknown('a configuration file that we cannot parse');
  py.mayRaise(error, doubt);
  return py.derived(doubt);
}

export const YAML = library(
  { 'safe_load(source)': (py, source) => load(py, source, yamlData, YAML_ERROR) },
  { YAMLError: YAML_ERROR },
);

export const TOML = library(
  {
    'load(file:file)': (py, file) =>
      file instanceof Stream && !file.binary
        ? raise('TypeError', 'the file must be opened in binary mode')
        : load(py, file, tomlData, TOML_ERROR),
    'loads(text:str)': (py, text) => load(py, text, tomlData, TOML_ERROR),
  },
  { TOMLDecodeError: TOML_ERROR },
);
