import { complain, type Process } from '../process';
import { hasWildHole, isUncertain, type Status, UnknownStatus } from '../unknown';
import { parseOptions } from './options';

const SECONDS_IN: Readonly<Record<string, number>> = { m: 60, h: 3600, d: 86_400 };
const DURATION = /^(?:\d+\.?\d*|\.\d+)[smhd]?$|^inf/;
const PRECISIONS = ['date', 'seconds', 'ns'];
/** What `date -d` is usually given. Anything else, such as the `null` of a missing field, may fail. */
const MOMENT = /\d|now|day|tomorrow|week|month|year|^$/;

/** As `sleep` and `timeout` take it. Unknown text is taken to be one. */
export function isDuration(text: string): boolean {
  return DURATION.test(text) || isUncertain(text);
}

export function sleep(process: Process): Status {
  const time = process.argv[1] ?? '';
  if (!isDuration(time)) return complain(process);
  process.run.slept += (Number.parseFloat(time) || 0) * (SECONDS_IN[time.slice(-1)] ?? 1);
  return 0;
}

export function date(process: Process): Status {
  const { run, argv, stdout } = process;
  const { flags, operands, lacksValue } = parseOptions(argv.slice(1).map(withShortFlag), 'dfrv');
  // Only the `date` of macOS has these.
  const isForMac = flags.has('j') || flags.has('v');
  const formats = operands.filter((operand) => !(flags.has('--rfc-3339') && PRECISIONS.includes(operand)));
  if (!isForMac && (lacksValue || !isOneFormat(formats))) return complain(process);
  const time = run.unknownToken('the time');
  stdout.write(`${time}\n`);
  const [moment] = flags.get('d') ?? [];
  // `-r` takes seconds on a Mac, and a file elsewhere.
  const mayFail =
    isForMac || flags.has('r') || (moment !== undefined && (run.world.mac !== undefined || !isMoment(moment)));
  return mayFail ? new UnknownStatus(time, 1, true) : 0;
}

/** `-I` takes a value only in the same word, and `--date` in either place. */
function withShortFlag(argument: string): string {
  return argument.replace(/^(-u?I).*/, '$1').replace(/^--(d)ate=?|^--(r)eference=?/, '-$1$2');
}

/** A format starts with `+`, and one with a space must be quoted. */
function isOneFormat(operands: readonly string[]): boolean {
  return operands.length <= 1 && operands.every((operand) => operand.startsWith('+') || isUncertain(operand));
}

function isMoment(text: string): boolean {
  return isUncertain(text) ? !hasWildHole(text) : MOMENT.test(text);
}
