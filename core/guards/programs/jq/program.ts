import { isJsonArray, isJsonObject, type Json } from '../../../model/json';
import { readJson, writeJson } from '../../json-text';
import { complain, type Process, splitLines } from '../../process';
import type { Run } from '../../run';
import { hasWildHole, isUncertain, type Status, tamed, unknownFailure } from '../../unknown';
import { readOperands, unknownOutcome } from '../filters';
import { UnmodelledJq } from './ast';
import { isModelled } from './calls';
import { applyFilter } from './evaluate';
import { parseJq } from './parse';
import { isTruthy, JqError, JqHalt } from './values';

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
  '--sort-keys': 'S',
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
      if (index >= argv.length || request.variables.has(name) || (reading && reading.kind !== 'value'))
        request.letters += '?';
      request.variables.set(name, reading?.kind === 'value' ? reading.value : text);
    } else if (argument.startsWith('-') && /^-[-a-zA-Z]/.test(argument))
      request.letters += LONG_FLAGS[argument] ?? argument.slice(1);
    else request.operands.push(argument);
  }
  return request;
}

export function jq(process: Process): Status {
  const { run, env } = process;
  const { letters, operands, variables } = parseRequest(process);
  const code = operands[0] ?? '.';
  const modelledFlags = letters === 'r' || /^[rcneRsjMS]*$/.test(letters);
  const text = letters.includes('n') ? '' : readOperands(process, modelledFlags ? operands.slice(1) : []);
  const parsed = modelledFlags && !isUncertain(code) ? parseJq(code) : undefined;
  const isGiven = (name: string): boolean =>
    name.startsWith('$') ? name === '$ENV' || variables.has(name.slice(1)) : isModelled(name);
  const program = parsed?.needs.every(isGiven) ? parsed : undefined;
  // A filter that does not compile fails first, and not with the status that blocks.
  if (text === undefined) return program ? MISSING_FILE : unknownFailure(run.unknown('how this use of jq fails'));
  const outputs: Json[] = [];
  let status: Status = 0;
  try {
    const inputs = inputsOf(run, letters, text);
    if (!program) throw new UnmodelledJq();
    // Releases differ in their status for input that is not JSON, and some exit 2.
    if (!inputs) return complain(process, unknownFailure(run.unknown('how jq fails on input that is not JSON')));
    // They also differ on `-e` without any input.
    if (inputs.length === 0 && letters.includes('e')) throw new UnmodelledJq();
    for (const input of inputs) {
      try {
        applyFilter({ run, env, variables }, program.filter, input, (value) => outputs.push(value));
      } catch (error) {
        if (inputs.length > 1 && (error instanceof JqError || error instanceof JqHalt)) throw new UnmodelledJq();
        if (!(error instanceof JqError)) throw error;
        status = complain(process, ERROR);
      }
    }
  } catch (error) {
    if (error instanceof UnmodelledJq) return unknownJq(process, letters, code, text);
    if (!(error instanceof JqHalt)) throw error;
    process.stderr.write(error.message);
    status = error.status;
  }
  for (const value of outputs) process.stdout.write(shown(value, letters));
  if (status !== 0 || !letters.includes('e')) return status;
  return outputs.length === 0 ? NO_OUTPUT : Number(!isTruthy(outputs.at(-1) ?? null));
}

function shown(value: Json, letters: string): string {
  const ending = letters.includes('j') ? '' : '\n';
  if (typeof value === 'string' && (letters.includes('r') || ending === '')) return value + ending;
  const text = writeJson(letters.includes('S') ? withSortedKeys(value) : value, letters.includes('c') ? undefined : 2);
  return text.replaceAll('\x7f', '\\u007f') + ending;
}

function withSortedKeys(value: Json): Json {
  if (isJsonArray(value)) return value.map(withSortedKeys);
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(
    Object.keys(value)
      .sort()
      .map((key) => [key, withSortedKeys(value[key] ?? null)]),
  );
}

/** Undefined for text that is plainly not JSON. */
function inputsOf(run: Run, letters: string, text: string): readonly Json[] | undefined {
  if (letters.includes('n')) return [null];
  if (letters.includes('R')) {
    if (letters.includes('s')) return [text];
    if (hasWildHole(text)) throw new UnmodelledJq();
    return splitLines(text);
  }
  const values = valuesIn(run, text);
  return values && letters.includes('s') ? [values] : values;
}

/** A guard starts jq on the same payload once for each field that it wants. */
let latest: { readonly text: string; readonly values: readonly Json[] } | undefined;

function valuesIn(run: Run, text: string): readonly Json[] | undefined {
  if (latest?.text === text) {
    run.disk.noteParse(text);
    return latest.values;
  }
  const whole = readJson(run, text);
  if (whole.kind === 'value') {
    latest = { text, values: [whole.value] };
    return latest.values;
  }
  if (whole.kind === 'unknown') throw new UnmodelledJq();
  const readings = text
    .split(/\n(?=[^\s}\]])/)
    .filter((piece) => piece.trim() !== '')
    .map((piece) => readJson(run, piece));
  const values = readings.flatMap((reading) => (reading.kind === 'value' ? [reading.value] : []));
  if (values.length === readings.length) return values;
  // jq prints what it makes of the values before a faulty one, and needs no line break between values.
  if (values.length > 0 || !/^\s*(?:(?!true|false|null|nan)[a-z]|\{(?!.*\}\s*[^\s,}\]]))/is.test(text))
    throw new UnmodelledJq();
  return undefined;
}

function unknownJq(process: Process, letters: string, code: string, input: string): Status {
  const stdout = /[rj]/.test(letters) ? process.stdout : { write: (text: string) => process.stdout.write(tamed(text)) };
  // Only input that is not JSON, a misused option or `halt_error` can make it exit 2.
  const mayExitTwo = hasWildHole(input) || /[^rcneRsjMS]/.test(letters) || /halt_error/.test(code);
  return unknownOutcome({ ...process, stdout }, input, mayExitTwo || letters.includes('e') ? undefined : ERROR);
}
