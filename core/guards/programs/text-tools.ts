import { memoize } from '../../model/memo';
import { characterClass } from '../../syntax/regex/dialects';
import { isAscii } from '../patterns';
import { joinLines, type Process, type Program, splitLines } from '../process';
import type { Status } from '../unknown';
import { filter, unknownOutcome } from './filters';
import { hasOnlyFlags, type Options } from './options';
import { decodeBackslashes } from './printing';

const ASCII = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code));

const SET_MEMBER = /\[:(\w+):\]|(\\[0-7]{1,3}|\\[\s\S]|[\s\S])(?:-(\\[0-7]{1,3}|\\[\s\S]|[\s\S]))?/g;

const characterSet = memoize((text): readonly string[] => {
  const plain = (written: string): string => (/^\\[ex]/.test(written) ? written : decodeBackslashes(written)).slice(-1);
  return [...text.matchAll(SET_MEMBER)].flatMap(([, className, from = '', to = from]) => {
    if (className)
      return ASCII.filter((character) => new RegExp(`[${characterClass(className) ?? ''}]`).test(character));
    return ASCII.filter((character) => character >= plain(from) && character <= plain(to));
  });
});

const characterMaps = memoize((from) =>
  memoize((to): ReadonlyMap<string, string> => {
    const targets = characterSet(to);
    return new Map(characterSet(from).map((character, index) => [character, targets[index] ?? targets.at(-1) ?? '']));
  }),
);

/** Not so for repeats, equivalence classes, bytes beyond ASCII, and the classes and ranges that `tr` refuses. */
const isPlainSet = memoize(
  (text): boolean =>
    isAscii(text) &&
    !/\[.+\*\d*\]|\[=|\\[23][0-7]{2}/.test(text) &&
    [...text.matchAll(SET_MEMBER)].every(
      ([member, className]) => className !== 'word' && characterSet(member).length > 0,
    ),
);

const CHANGES_CASE = /^(\[?)\[:(?:upper|lower):\](\]?) \1\[:(?:upper|lower):\]\2$/;

function translateCharacters(input: string, options: Options): string | undefined {
  const { flags, operands } = options;
  const [from = '', to] = operands;
  const [deletes, squeezes, complements] = [flags.has('d'), flags.has('s'), flags.has('c')];
  const needed = deletes ? 1 + Number(squeezes) : squeezes && to === undefined ? 1 : 2;
  if (!hasOnlyFlags(options, 'dsc') || operands.length !== needed || to === '') return undefined;
  if (!operands.every(isPlainSet) || (complements && !isAscii(input))) return undefined;
  if (!deletes && to?.includes('[:') && !CHANGES_CASE.test(`${from} ${to}`)) return undefined;
  if (complements && !deletes && to !== undefined && characterSet(to).length !== 1) return undefined;
  const mapping = characterMaps(from)(to ?? from);
  const isSqueezed = (character: string): boolean =>
    to === undefined ? mapping.has(character) !== complements : characterSet(to).includes(character);
  let output = '';
  let previous = '';
  for (const character of input) {
    const target = mapping.get(character);
    const chosen = (target !== undefined) !== complements;
    if (chosen && deletes) continue;
    const mapped = chosen && to !== undefined ? (target ?? characterSet(to)[0] ?? '') : character;
    if (!squeezes || mapped !== previous || !isSqueezed(mapped)) output += mapped;
    previous = mapped;
  }
  return output;
}

const FIELD_LIST = /^(?:(?:[1-9]\d*-?|(?:[1-9]\d*)?-[1-9]\d*)(?:,(?!$)|$))+$/;

function cut(input: string, options: Options): string | undefined {
  const { flags } = options;
  const list = (flags.get('f') ?? flags.get('c') ?? flags.get('b'))?.[0] ?? '';
  const delimiter = flags.has('f') ? (flags.get('d')?.[0] ?? '\t') : '';
  const isModelled = flags.has('f')
    ? hasOnlyFlags(options, 'fd') && /^[\t -~]$/.test(delimiter)
    : flags.size === 1 && isAscii(input);
  const ranges = list.split(',').map((range) => range.split('-'));
  if (!isModelled || !FIELD_LIST.test(list) || ranges.some(([from, to]) => to && Number(from) > Number(to)))
    return undefined;
  const wanted = (_: string, index: number): boolean =>
    ranges.some(([from, to = from]) => index + 1 >= Number(from) && (to === '' || index + 1 <= Number(to)));
  return joinLines(
    splitLines(input).map((line) =>
      line.includes(delimiter) ? line.split(delimiter).filter(wanted).join(delimiter) : line,
    ),
  );
}

function withBreaks(input: string): string[] {
  return input.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

/** `head` and `tail` */
function endOfInput(fromStart: boolean): Program {
  const program = filter({
    takesValue: 'nc',
    transform: (input, options) => {
      const amount = (options.flags.get('c') ?? options.flags.get('n'))?.[0] ?? '10';
      if (!hasOnlyFlags(options, 'nc') || !(fromStart ? /^\d+$/ : /^\+?\d+$/).test(amount)) return undefined;
      if (options.flags.size > 1 || (options.flags.has('c') && !isAscii(input))) return undefined;
      const units = options.flags.has('c') ? [...input] : withBreaks(input);
      const count = Number(amount);
      if (fromStart) return units.slice(0, count).join('');
      return units.slice(Math.max(0, amount.startsWith('+') ? count - 1 : units.length - count)).join('');
    },
  });
  return (process) =>
    program({ ...process, argv: process.argv.map((argument) => argument.replace(/^-(\d+)$/, '-n$1')) });
}

function count(input: string, { flags, operands }: Options): string | undefined {
  const counts: Readonly<Record<string, number>> = {
    l: input.split('\n').length - 1,
    w: input.split(/\s+/).filter(Boolean).length,
    c: new TextEncoder().encode(input).length,
    m: [...input].length,
  };
  const result = counts[[...flags.keys()].join('')];
  return result === undefined ? undefined : `${[result, ...operands].join(' ')}\n`;
}

/** Only where the order does not depend on the locale. */
function sort(lines: string[], { flags }: Options): string[] | undefined {
  const distinct = [...new Set(lines)];
  const numeric = flags.has('n');
  if (distinct.length > 1 && !distinct.every((line) => (numeric ? /^(0|[1-9]\d*)$/ : /^[a-z\d]*$/).test(line)))
    return undefined;
  const sorted = (flags.has('u') ? distinct : lines).sort(
    numeric ? (left, right) => Number(left) - Number(right) : undefined,
  );
  return flags.has('r') ? sorted.reverse() : sorted;
}

function paste(input: string, options: Options): string | undefined {
  const delimiter = decodeBackslashes(options.flags.get('d')?.[0] ?? '\t');
  const modelled = hasOnlyFlags(options, 'sd') && options.flags.has('s') && delimiter !== '\0';
  return modelled && delimiter.length === 1 ? `${splitLines(input).join(delimiter)}\n` : undefined;
}

function base64(input: string, options: Options, { run }: Process): string | undefined {
  // An encoded file is left unknown, so that it can still be traced to where it is sent.
  if (!isAscii(input) || run.disk.filesWithin(input).length > 0) return undefined;
  if (options.flags.size === 0) return joinLines(btoa(input).match(/.{1,76}/g) ?? []);
  const encoded = input.replaceAll('\n', '');
  const decodes = options.flags.size === 1 && (options.flags.has('d') || options.flags.has('--decode'));
  const text = decodes && encoded.length % 4 === 0 && /^[A-Za-z\d+/]*={0,2}$/.test(encoded) ? atob(encoded) : undefined;
  return text !== undefined && isAscii(text) ? text : undefined;
}

function sequence(process: Process): Status {
  const args = process.argv.slice(1);
  if (!/^\d{1,9}( \d{1,9})?$/.test(args.join(' '))) return unknownOutcome(process, '', 1);
  const [first, last] = [args.length === 1 ? 1 : Number(args[0]), Number(args.at(-1))];
  const length = Math.max(0, last - first + 1);
  process.run.step(length / 10);
  process.stdout.write(joinLines(Array.from({ length }, (_, index) => `${first + index}`)));
  return 0;
}

function lineFilter(flags: string, transform: (lines: string[], options: Options) => string[] | undefined): Program {
  return filter({
    transform: (input, options) => {
      const lines = hasOnlyFlags(options, flags) ? transform(splitLines(input), options) : undefined;
      return lines && joinLines(lines);
    },
  });
}

const unmodelledFilter = filter({ transform: () => undefined });

export const TEXT_TOOLS: Readonly<Record<string, Program>> = {
  tr: filter({ leadingOperands: 2, transform: translateCharacters }),
  cut: filter({ takesValue: 'dfcb', transform: cut }),
  head: endOfInput(true),
  tail: endOfInput(false),
  wc: filter({ transform: count }),
  paste: filter({ takesValue: 'd', transform: paste }),
  seq: sequence,
  uniq: lineFilter('', (lines) => lines.filter((line, index) => line !== lines[index - 1])),
  rev: lineFilter('', (lines) => lines.map((line) => [...line].reverse().join(''))),
  tac: filter({ transform: (input, { flags }) => (flags.size > 0 ? undefined : withBreaks(input).reverse().join('')) }),
  sort: lineFilter('unr', sort),
  base64: filter({ takesValue: 'w', transform: base64 }),
  gzip: unmodelledFilter,
  xxd: unmodelledFilter,
  od: unmodelledFilter,
  nl: unmodelledFilter,
};
