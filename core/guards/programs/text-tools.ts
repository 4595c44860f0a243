import { characterClass } from '../../syntax/regex/dialects';
import { joinLines, type Program, splitLines } from '../process';
import { filter, hasOnlyFlags, type Options } from './filters';
import { decodeBackslashes } from './printing';

const ASCII = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code));

function characterSet(text: string): string[] {
  const tokens = decodeBackslashes(text).matchAll(/\[:(\w+):\]|([\s\S])-([\s\S])|[\s\S]/g);
  return [...tokens].flatMap(([token, className, from, to]) => {
    if (className)
      return ASCII.filter((character) => new RegExp(`[${characterClass(className) ?? ''}]`).test(character));
    return from && to ? ASCII.filter((character) => character >= from && character <= to) : [token];
  });
}

function translateCharacters(input: string, options: Options): string | undefined {
  const { flags, operands } = options;
  if (!hasOnlyFlags(options, 'dsc') || operands.length === 0 || /\[.\*\d*\]|\[=/.test(operands.join()))
    return undefined;
  const [listed = [], to] = operands.map(characterSet);
  const from = flags.has('c')
    ? [...new Set([...ASCII, ...input])].filter((character) => !listed.includes(character))
    : listed;
  const mapping = new Map(
    from.map((character, index) => [character, flags.has('d') ? '' : (to?.[index] ?? to?.at(-1) ?? character)]),
  );
  const squeezed = flags.has('s') ? (to ?? from) : [];
  let output = '';
  for (const character of input) {
    const mapped = mapping.get(character) ?? character;
    if (!squeezed.includes(mapped) || !output.endsWith(mapped)) output += mapped;
  }
  return output;
}

function cut(input: string, options: Options): string | undefined {
  const { flags } = options;
  const list = (flags.get('f') ?? flags.get('c') ?? flags.get('b'))?.[0];
  if (!list || !hasOnlyFlags(options, 'dfcb')) return undefined;
  const ranges = list.split(',').map((range) => range.split('-'));
  const wanted = (_: string, index: number): boolean =>
    ranges.some(([from, to = from]) => index + 1 >= Number(from) && (to === '' || index + 1 <= Number(to)));
  const delimiter = flags.has('f') ? (flags.get('d')?.[0] ?? '\t') : '';
  return joinLines(
    splitLines(input).map((line) =>
      line.includes(delimiter) ? line.split(delimiter).filter(wanted).join(delimiter) : line,
    ),
  );
}

/** `head` and `tail` */
function endOfInput(fromStart: boolean): Program {
  const program = filter({
    takesValue: 'nc',
    transform: (input, options) => {
      const amount = (options.flags.get('c') ?? options.flags.get('n'))?.[0] ?? '10';
      if (!hasOnlyFlags(options, 'nc') || !(fromStart ? /^\d+$/ : /^\+?\d+$/).test(amount)) return undefined;
      const units = options.flags.has('c') ? [...input] : (input.match(/[^\n]*\n|[^\n]+/g) ?? []);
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
  };
  const result = counts[[...flags.keys()].join('')];
  return result === undefined ? undefined : `${[result, ...operands].join(' ')}\n`;
}

/** Only the one-liners that guards use to pick a word: `{print $1}`, `{print $NF}`, `{print tolower($0)}`. */
function awk(input: string, options: Options): string | undefined {
  const [, firstOnly, lower, field, stops] =
    /^\s*(NR\s*==\s*1)?\s*\{\s*print\s+(tolower\()?\$(\d+|NF)\)?\s*;?\s*(exit)?\s*;?\s*\}\s*$/.exec(
      options.operands[0] ?? '',
    ) ?? [];
  const separator = options.flags.get('F')?.[0] ?? ' ';
  if (!field || separator.length !== 1 || !hasOnlyFlags(options, 'F')) return undefined;
  const picked = splitLines(input).map((line) => {
    const fields = separator === ' ' ? line.split(/[ \t]+/).filter(Boolean) : line.split(separator);
    const text = (field === '0' ? line : fields.at(field === 'NF' ? -1 : Number(field) - 1)) ?? '';
    return lower ? text.toLowerCase() : text;
  });
  return joinLines(firstOnly || stops ? picked.slice(0, 1) : picked);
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
  awk: filter({ takesValue: 'Fv', leadingOperands: 1, transform: awk }),
  uniq: lineFilter('', (lines) => lines.filter((line, index) => line !== lines[index - 1])),
  rev: lineFilter('', (lines) => lines.map((line) => [...line].reverse().join(''))),
  tac: lineFilter('', (lines) => lines.reverse()),
  // The order of several lines depends on the locale.
  sort: lineFilter('u', (lines) => (lines.length <= 1 ? lines : undefined)),
  base64: unmodelledFilter,
  gzip: unmodelledFilter,
  xxd: unmodelledFilter,
  od: unmodelledFilter,
  nl: unmodelledFilter,
};
