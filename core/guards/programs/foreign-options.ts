import type { Program } from '../process';
import { isUncertain, UnknownStatus } from '../unknown';
import { parseOptions } from './options';

/** GNU's short options, for the tools that we let succeed without looking at each option. */
const SHORT_OPTIONS = new Map<string, readonly [switches: string, withValue?: string]>([
  ['cat', ['AbeEnstTuv']],
  ['cp', ['abdfHilLnpPrRsTuvxZ', 'St']],
  ['id', ['agGnruz']],
  ['mkdir', ['pvZ', 'm']],
  ['mktemp', ['dqtu', 'p']],
  ['mv', ['bfinTuvZ', 'St']],
  ['rm', ['dfiIrRv']],
  ['tee', ['aip']],
  ['touch', ['acfhm', 'drt']],
  ['uname', ['aimnoprsv']],
  ['which', ['a']],
]);

/** An option that GNU's tool lacks, such as the `-s` of a Mac's `which`, fails on some systems at least. */
export function withOptionsChecked(name: string, program: Program): Program {
  const [switches, withValue = ''] = SHORT_OPTIONS.get(name) ?? [];
  if (switches === undefined) return program;
  const isForeign = (flag: string): boolean =>
    flag.length === 1 && !isUncertain(flag) && !(switches + withValue).includes(flag);
  return (process) => {
    const { run, argv } = process;
    const status = program(process);
    if (status !== 0 || argv.length === 1) return status;
    const foreign = [...parseOptions(argv.slice(1), withValue).flags.keys()].find(isForeign);
    return foreign ? new UnknownStatus(run.unknown(`whether \`${name}\` has the option -${foreign}`), 1, true) : 0;
  };
}
