import { isAscii } from '../patterns';
import type { Run } from '../run';
import { isUncertain } from '../unknown';

const ESCAPES: Readonly<Record<string, string>> = {
  n: '\n',
  t: '\t',
  r: '\r',
  a: '\x07',
  b: '\b',
  e: '\x1b',
  f: '\f',
  v: '\v',
  '\\': '\\',
};

const IN_FORMAT = /\\(?:([0-7]{1,3})|x([\da-fA-F]{1,2})|(u[\da-fA-F]{1,4}|U000[\da-fA-F]{5})|([ntrabefv\\"']))/g;
const IN_ECHO = /\\(?:0([0-7]{0,3})|x([\da-fA-F]{1,2})|(u[\da-fA-F]{1,4}|U000[\da-fA-F]{5})|([ntrabefv\\]))/g;

function decode(text: string, escapes: RegExp): string {
  if (!text.includes('\\')) return text;
  return text.replace(escapes, (_, octal?: string, hex?: string, unicode?: string, letter?: string) => {
    if (letter) return ESCAPES[letter] ?? letter;
    return String.fromCodePoint(
      octal === undefined ? Number.parseInt(hex ?? unicode?.slice(1) ?? '', 16) : Number.parseInt(`0${octal}`, 8),
    );
  });
}

/** As in printf's format, and in the arguments of `tr`. */
export function decodeBackslashes(text: string): string {
  return decode(text, IN_FORMAT);
}

/** `sh`'s echo reads backslashes, both in dash and on macOS. */
export function echoText(args: readonly string[], posix: boolean): string {
  if (args.length === 1 && !posix && args[0]?.charAt(0) !== '-') return `${args[0]}\n`;
  let flags = '';
  let start = 0;
  for (
    ;
    args[start]?.startsWith('-') && (posix ? start === 0 && args[0] === '-n' : /^-[neE]+$/.test(args[start] ?? ''));
    start++
  )
    flags += args[start];
  const text = args.length === start + 1 ? (args[start] ?? '') : args.slice(start).join(' ');
  const ending = flags.includes('n') ? '' : '\n';
  if (!posix && flags.lastIndexOf('e') <= flags.lastIndexOf('E')) return text + ending;
  const stop = /(?<!\\)(?:\\\\)*\\c/.exec(text);
  return stop ? decode(text.slice(0, stop.index + stop[0].length - 2), IN_ECHO) : decode(text, IN_ECHO) + ending;
}

const CONVERSION = /%([-+ 0#]*)(\d*)(?:\.(\d+))?(\([^)]*\)T|[\s\S]?)|[^%]+/g;

/** `printf` */
export function formatText(run: Run, args: readonly string[]): string {
  const [format = '', ...values] = args[0] === '--' ? args.slice(1) : args;
  if (values.length === 1 && (format === '%s' || format === '%s\\n')) return values[0] + (format === '%s' ? '' : '\n');
  if (isUncertain(format)) return run.derived(args.join(' '));
  let output = '';
  let used = 0;
  do {
    output += format.replace(
      CONVERSION,
      (token, flags: string | undefined, width: string, precision: string | undefined, kind: string) => {
        if (flags === undefined) return decodeBackslashes(token);
        if (token === '%%') return '%';
        const text = convert(run, kind, values[used++] ?? '');
        if (flags === '' && width === '' && precision === undefined) return text;
        if (isUncertain(text) || !isAscii(text)) return run.unknown('the width of padded text', text);
        run.reserve(Number(width) + Number(precision ?? 0));
        const digits = precision === undefined ? undefined : Number(precision);
        const isNumber = kind === 'd' || kind === 'i';
        const shown = isNumber ? paddedNumber(text, flags, Number(width), digits) : text.slice(0, digits);
        return flags.includes('-') ? shown.padEnd(Number(width)) : shown.padStart(Number(width));
      },
    );
    run.bounded(output);
  } while (used > 0 && used < values.length);
  return output;
}

function paddedNumber(text: string, flags: string, width: number, digits: number | undefined): string {
  const sign = text.startsWith('-') ? '-' : flags.includes('+') ? '+' : flags.includes(' ') ? ' ' : '';
  const zeroFilled = flags.includes('0') && !flags.includes('-') ? width - sign.length : 0;
  return sign + text.replace('-', '').padStart(digits ?? zeroFilled, '0');
}

function convert(run: Run, kind: string, value: string): string {
  if (kind === 's') return value;
  if (kind === 'b' && !/\\[c1-7]/.test(value)) return decode(value, IN_ECHO);
  if (kind === 'c' && /^[ -~]/.test(value)) return value.charAt(0);
  if ((kind === 'd' || kind === 'i') && /^(-?[1-9]\d*|0|)$/.test(value)) return value || '0';
  if (kind === 'q' && /^[\w./-]+$/.test(value)) return value;
  // printf stops, and fails, at a conversion that it does not know or a number that is none.
  if (!/^([bcq]|.*T)$/.test(kind) && !isUncertain(value) && !(/^[a-gioux]$/i.test(kind) && /^-?[\d.]+$/.test(value)))
    run.unsupported(`printf's \`%${kind}\` with this value`);
  return kind.endsWith('T') ? run.unknownWord('the time') : run.unknown(`what printf makes of %${kind}`, value);
}
