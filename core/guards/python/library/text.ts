import { isUncertain } from '../../unknown';
import { knownTextOf, textOf } from '../runtime/conversions';
import { traceOf } from '../runtime/display';
import type { Interpreter } from '../runtime/interpreter';
import { type Body, harmless, library } from '../runtime/signatures';
import { typed } from '../runtime/typed';
import { Typed } from '../runtime/values';
import { currentStream, writeTo } from './files';

const LOWER = 'abcdefghijklmnopqrstuvwxyz';

export const STRING = library(
  {},
  {
    ascii_lowercase: LOWER,
    ascii_uppercase: LOWER.toUpperCase(),
    ascii_letters: LOWER + LOWER.toUpperCase(),
    digits: '0123456789',
    hexdigits: '0123456789abcdefABCDEF',
    whitespace: ' \t\n\r\v\f',
    punctuation: '!"#$%&\'()*+,-./:;<=>?@[\\]^_`{|}~',
  },
);

function dedent(py: Interpreter, text: string): string {
  if (isUncertain(text) || text.includes('\t')) return py.run.unknown('dedented text', text);
  const lines = text.split('\n').map((line) => (/^ *$/.test(line) ? '' : line));
  const margin = lines.reduce(
    (least, line) => (line === '' ? least : Math.min(least, line.search(/[^ ]/))),
    text.length,
  );
  return lines.map((line) => line.slice(margin)).join('\n');
}

export const TEXTWRAP = library(
  { 'dedent(text)': (py, text) => dedent(py, py.run.bounded(textOf(py, text))) },
  typed('`textwrap`', {
    str: 'fill(text:str,width=:number,**options) indent(text:str,prefix!:str) shorten(text:str,width!:number,**options)',
    list: 'wrap(text:str,width=:number,**options)',
  }),
);

export const UNICODEDATA = library(
  {
    'normalize(form, text)': (py, form, text) =>
      isUncertain(textOf(py, text))
        ? py.run.derived(textOf(py, text))
        : py.run.bounded(textOf(py, text).normalize(knownTextOf(py, form))),
  },
  harmless('unicodedata', 'category name'),
);

const ALGORITHMS = ['blake2b', 'md5', 'sha1', 'sha224', 'sha256', 'sha384', 'sha512'];

/** Noted as a run, since hashing a file is how a hook checks its integrity. */
function hasher(name: string): [string, Body] {
  const body: Body = (py, ...args) => {
    const [algorithm = name, data = null] = name === 'new' ? args : [name, ...args];
    if (!ALGORITHMS.includes(textOf(py, algorithm).toLowerCase())) py.run.cloud('whether such a hash exists');
    const input = traceOf(py, [data]);
    py.run.record({ kind: 'run', argv: [`hashlib.${name}`], input: py.run.trace(input), opaque: false });
    return new Typed(py.run.unknown('a hash', input), 'hash');
  };
  return [`${name}(${name === 'new' ? 'name, ' : ''}data?:bytes, **options)`, body];
}

export const HASHLIB = library(Object.fromEntries(['new', ...ALGORITHMS].map(hasher)));

export const TRACEBACK = library({
  'format_exc(limit=:number, chain=)': (py) => py.run.unknown('a traceback'),
  'print_exc(limit=:number, file=)': (py, _, file = null) => {
    writeTo(py, file ?? currentStream(py, 'stderr'), py.run.unknown('a traceback'));
    return null;
  },
});

/** Hooks parse the code that the agent writes. We cannot tell what they then find in it. */
export const AST = library(
  {
    'parse(source, filename=, mode=)': (py, source) => {
      const text = traceOf(py, [source]);
      py.run.disk.noteParse(text);
      const tree = py.unknown('what `ast.parse` finds', text);
      py.mayRaise('SyntaxError', tree.text);
      return tree;
    },
  },
  harmless('ast', 'get_docstring iter_child_nodes walk'),
);
