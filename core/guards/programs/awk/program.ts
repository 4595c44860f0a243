import { isAscii } from '../../patterns';
import { anyUncertain, type Process } from '../../process';
import { isUncertain, type Status } from '../../unknown';
import { readOperands, unknownOutcome, unknownOutput } from '../filters';
import { hasOnlyFlags, type Options, parseOptions } from '../options';
import { runUnmodelled } from '../unmodelled';
import { type AwkProgram, decodeString, type Expression, type Jump, type Rule, UnmodelledAwk } from './ast';
import { Machine } from './machine';
import { isReserved, parseAwk } from './parse';
import { InputText, isTrue, numberOf } from './values';

const MISSING_FILE = 2;

export function awk(process: Process): Status {
  const options = parseOptions(process.argv.slice(1), 'Fvf');
  const [code, ...files] = options.operands;
  if (code === undefined || !hasOnlyFlags(options, 'Fv') || /\bsystem *\(/.test(code)) return runUnmodelled(process);
  const program = isUncertain(code) ? undefined : parseAwk(code);
  const readsInput = !program || program.rules.length + program.end.length > 0;
  const severalFiles = files.length > 1 || files.some((file) => /^\w+=/.test(file));
  const input = readsInput && !severalFiles ? readOperands(process, files) : '';
  if (input === undefined) return MISSING_FILE;
  // Some awks count bytes and some count characters.
  const countsOddly = !isAscii(input + code) && /length|substr|index|match|to(lower|upper)|printf/.test(code);
  if (!program || severalFiles || countsOddly) return unknownOutcome(process, input);
  if (isUncertain(input) || anyUncertain(process.argv))
    return /\bexit *[^ ;}\n]/.test(code) ? unknownOutcome(process, input) : unknownOutput(process, input);
  try {
    const machine = new Machine(process, program);
    applyOptions(machine, options);
    runProgram(machine, program, input);
    process.stdout.write(machine.output);
    return machine.status;
  } catch (error) {
    if (error instanceof UnmodelledAwk) return unknownOutcome(process, input);
    throw error;
  }
}

function applyOptions({ globals }: Machine, { flags }: Options): void {
  for (const separator of flags.get('F') ?? []) globals.set('FS', decodeString(separator));
  for (const assignment of flags.get('v') ?? []) {
    const [, name, value = ''] = /^(\w+)=(.*)$/s.exec(assignment) ?? [];
    if (name === undefined || isReserved(name)) throw new UnmodelledAwk();
    globals.set(name, new InputText(decodeString(value)));
  }
}

function runProgram(machine: Machine, { begin, rules, end }: AwkProgram, input: string): void {
  if (machine.execute({ kind: 'block', body: begin }) !== 'exit') {
    const separator = machine.text('RS');
    if (separator.length !== 1) throw new UnmodelledAwk();
    const records = input.split(separator);
    if (records.at(-1) === '') records.pop();
    const openRanges = new Set<Rule>();
    for (const record of records) {
      const number = numberOf(machine.text('NR')) + 1;
      machine.globals.set('NR', number).set('FNR', number);
      machine.setRecord(record);
      if (applyRules(machine, rules, openRanges) === 'exit') break;
    }
  }
  machine.execute({ kind: 'block', body: end });
}

function applyRules(machine: Machine, rules: readonly Rule[], openRanges: Set<Rule>): Jump | undefined {
  const holds = (pattern: Expression): boolean => isTrue(machine.evaluate(pattern));
  for (const rule of rules) {
    const [from, to] = rule.patterns;
    if (from && !openRanges.has(rule) && !holds(from)) continue;
    if (to && !holds(to)) openRanges.add(rule);
    else openRanges.delete(rule);
    const jump = machine.execute(rule.action);
    if (jump === 'next' || jump === 'exit') return jump;
    if (jump) throw new UnmodelledAwk();
  }
  return undefined;
}
