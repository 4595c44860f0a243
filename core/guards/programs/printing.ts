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

export function decodeBackslashes(text: string): string {
  return text.replace(
    /\\(?:0?([0-7]{1,3})|x([\da-fA-F]{1,2})|([ntrabefv\\]))/g,
    (_, octal?: string, hex?: string, letter?: string) =>
      letter
        ? (ESCAPES[letter] ?? '')
        : String.fromCharCode(hex ? Number.parseInt(hex, 16) : Number.parseInt(octal ?? '0', 8)),
  );
}

/** `sh`'s echo reads backslashes, both in dash and on macOS. */
export function echoText(args: readonly string[], posix: boolean): string {
  let flags = '';
  let start = 0;
  for (; args[start]?.startsWith('-') && (posix ? /^-n$/ : /^-[neE]+$/).test(args[start] ?? ''); start++)
    flags += args[start];
  const text = (start === 0 ? args : args.slice(start)).join(' ');
  return (posix || flags.includes('e') ? decodeBackslashes(text) : text) + (flags.includes('n') ? '' : '\n');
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
        if (flags === undefined) return decodeBackslashes(token.replace(/\\(["'])/g, '$1'));
        if (kind === '%') return '%';
        const text = convert(run, kind, values[used++] ?? '');
        if (isUncertain(text)) return width || precision ? run.derived(text) : text;
        run.reserve(Number(width));
        const cut = precision === undefined ? text : text.slice(0, Number(precision));
        return flags.includes('-')
          ? cut.padEnd(Number(width))
          : cut.padStart(Number(width), flags.includes('0') ? '0' : ' ');
      },
    );
    run.bounded(output);
  } while (used > 0 && used < values.length);
  return output;
}

function convert(run: Run, kind: string, value: string): string {
  if (kind === 's') return value;
  if (kind === 'b') return decodeBackslashes(value);
  if ((kind === 'd' || kind === 'i') && /^(-?[1-9]\d*|0|)$/.test(value)) return value || '0';
  if (kind === 'q' && /^[\w./-]+$/.test(value)) return value;
  return kind.endsWith('T') ? run.unknownWord('the time') : run.unknown(`what printf makes of %${kind}`, value);
}
