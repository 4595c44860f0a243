import type { Json } from '../../../model/json';
import { readJson, writeJson } from '../../json-text';
import { type Process, splitLines } from '../../process';
import { isUncertain, type Status, tamed } from '../../unknown';
import { readOperands, unknownOutput } from '../filters';
import { applyFilter } from './evaluate';
import { parseJq, UnmodelledJq } from './parse';
import { isTruthy, JqError } from './values';

const MISSING_FILE = 2;
const NO_OUTPUT = 4;
const ERROR = 5;
const LONG_FLAGS: Readonly<Record<string, string>> = {
  '--raw-output': 'r',
  '--compact-output': 'c',
  '--null-input': 'n',
  '--exit-status': 'e',
  '--raw-input': 'R',
  '--slurp': 's',
  '--join-output': 'j',
};

interface Request {
  letters: string;
  readonly operands: string[];
  readonly variables: Map<string, Json>;
}

function parseRequest({ run, argv }: Process): Request {
  const request: Request = { letters: '', operands: [], variables: new Map() };
  for (let index = 1; index < argv.length; index++) {
    const argument = argv[index] ?? '';
    if (argument === '--arg' || argument === '--argjson') {
      const [name = '', text = ''] = [argv[++index], argv[++index]];
      const reading = argument === '--arg' ? undefined : readJson(run, text);
      if (reading && reading.kind !== 'value') request.letters += '?';
      request.variables.set(name, reading?.kind === 'value' ? reading.value : text);
    } else if (/^-[-a-zA-Z]/.test(argument)) request.letters += LONG_FLAGS[argument] ?? argument.slice(1);
    else request.operands.push(argument);
  }
  return request;
}

export function jq(process: Process): Status {
  const { letters, operands, variables } = parseRequest(process);
  const [program = '.', ...files] = operands;
  const modelledFlags = /^[rcneRsjM]*$/.test(letters);
  const text = letters.includes('n') ? '' : readOperands(process, modelledFlags ? files : []);
  if (text === undefined) return MISSING_FILE;
  const filter = modelledFlags && !isUncertain(program) ? parseJq(program) : undefined;
  let output = '';
  let last: Json | undefined;
  try {
    const inputs = inputsOf(process, letters, text);
    if (!filter) throw new UnmodelledJq();
    for (const input of inputs) {
      applyFilter({ run: process.run, env: process.env, variables }, filter, input, (value) => {
        last = value;
        const shown =
          typeof value === 'string' && /[rj]/.test(letters)
            ? value
            : writeJson(value, letters.includes('c') ? undefined : 2);
        output = process.run.bounded(output + shown + (letters.includes('j') ? '' : '\n'));
      });
    }
  } catch (error) {
    if (error instanceof UnmodelledJq) return unknownJq(process, letters, text);
    if (!(error instanceof JqError)) throw error;
    process.stdout.write(output);
    process.stderr.write('jq: error\n');
    return ERROR;
  }
  process.stdout.write(output);
  if (!letters.includes('e')) return 0;
  return last === undefined ? NO_OUTPUT : Number(!isTruthy(last));
}

function inputsOf({ run }: Process, letters: string, text: string): readonly Json[] {
  if (letters.includes('n')) return [null];
  if (letters.includes('R')) return letters.includes('s') ? [text] : splitLines(text);
  const whole = text.trim() === '' ? undefined : readJson(run, text);
  const readings = !whole
    ? []
    : whole.kind === 'invalid'
      ? splitLines(text)
          .filter(Boolean)
          .map((line) => readJson(run, line))
      : [whole];
  const values = readings.map((reading) => {
    if (reading.kind === 'value') return reading.value;
    // Several values that each span lines are valid input, which we do not split.
    throw reading.kind === 'unknown' || /[}\]]\s*[{[]/.test(text) ? new UnmodelledJq() : new JqError();
  });
  return letters.includes('s') ? [values] : values;
}

function unknownJq(process: Process, letters: string, input: string): Status {
  const stdout = /[rj]/.test(letters) ? process.stdout : { write: (text: string) => process.stdout.write(tamed(text)) };
  return unknownOutput({ ...process, stdout }, input, letters.includes('e') || isUncertain(input) ? 1 : undefined);
}
