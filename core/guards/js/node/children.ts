import { Capture, DISCARD, type Environment, environmentOf, Input, type Output } from '../../process';
import { type Status, UnknownStatus } from '../../unknown';
import { dataText } from '../library/bytes';
import { checkOptions } from '../library/options';
import { requireText, toKnownNumber, toText, truthy } from '../runtime/conversions';
import { fail, giveUpOn } from '../runtime/errors';
import { listOf, unknownList } from '../runtime/iteration';
import { opaqueOf } from '../runtime/opaque';
import { enumerableKeys, option, read } from '../runtime/properties';
import type { Realm } from '../runtime/realm';
import { current, JsArray, JsObject, Opaque, type Value } from '../runtime/values';
import { exists, named } from './files';
import { resolvePath } from './path';
import { variables } from './process';

type Wiring = 'pipe' | 'inherit' | 'ignore';

export interface Launch {
  readonly argv: readonly string[];
  readonly options: Value;
  readonly wiring: readonly [Wiring, Wiring, Wiring];
}

export interface Result {
  /** Undefined if the program could not be started. */
  readonly status: number | Opaque | undefined;
  readonly stdout: string;
  readonly stderr: string;
  readonly readsInput: boolean;
}

export function wiringOf(realm: Realm, value: Value, index: number): Wiring {
  if (value === undefined || value === null) return 'pipe';
  if (value === 'pipe' || value === 'inherit' || value === 'ignore') return value;
  const ownStream = value instanceof JsObject && read(realm, value, 'fd') === index;
  return value === index || ownStream ? 'inherit' : realm.run.unsupported('this `stdio` option');
}

export function wordsOf(realm: Realm, list: Value): string[] {
  const unknown = unknownList(list);
  return unknown ? [toText(realm, unknown)] : listOf(realm, list).map((word) => toText(realm, word));
}

/** Reads the arguments of `exec`, `execFile`, `spawn` and their synchronous forms. */
export function launchOf(realm: Realm, [command, second, third]: readonly Value[], throughShell: boolean): Launch {
  if (!throughShell && typeof second === 'string')
    fail(realm, 'TypeError', 'the arguments of a program must be an array', { code: 'ERR_INVALID_ARG_TYPE' });
  const hasList = !throughShell && (second instanceof JsArray || second instanceof Opaque);
  const options = hasList || second === undefined || second === null ? third : second;
  checkOptions(realm, options);
  if (command === '') fail(realm, 'TypeError', 'a command is empty', { code: 'ERR_INVALID_ARG_VALUE' });
  const words = [requireText(realm, command), ...(hasList ? wordsOf(realm, second) : [])];
  const shell = option(realm, options, 'shell');
  const argv =
    throughShell || truthy(realm, shell) ? [typeof shell === 'string' ? shell : 'sh', '-c', words.join(' ')] : words;
  const stdio = option(realm, options, 'stdio');
  const wire = (index: number): Wiring => wiringOf(realm, stdio instanceof JsArray ? stdio.items[index] : stdio, index);
  return { argv, options, wiring: [wire(0), wire(1), wire(2)] };
}

function environmentFor(realm: Realm, options: Value): Environment {
  const given = current(option(realm, options, 'env') ?? realm.existingPart(variables));
  if (given instanceof Opaque) giveUpOn(realm, given.text);
  if (!(given instanceof JsObject)) return realm.process.env;
  const entries = enumerableKeys(realm, given).flatMap((name) => {
    const value = read(realm, given, name);
    return value === undefined || name === '_' ? [] : [[name, toText(realm, value)] as const];
  });
  return environmentOf(new Map(entries));
}

export function inputOf(realm: Realm, { options }: Launch): string | undefined {
  const input = option(realm, options, 'input');
  return input === undefined || input === null ? undefined : dataText(realm, input);
}

export function runChild(realm: Realm, { argv, options, wiring }: Launch, input: string | undefined): Result {
  const { run, process } = realm;
  const folder = option(realm, options, 'cwd');
  const cwd = folder ? named(realm, folder).path : realm.cwd;
  if (!canStart(realm, argv[0] ?? '', cwd)) return { status: undefined, stdout: '', stderr: '', readsInput: false };
  const [stdout, stderr] = [new Capture(run), new Capture(run)];
  const route = (wire: Wiring, capture: Capture, name: 'stdout' | 'stderr'): Output =>
    wire === 'pipe' ? capture : wire === 'inherit' ? process[name] : DISCARD;
  const stdin =
    wiring[0] === 'inherit' && input === undefined ? process.stdin : new Input(input ?? '', wiring[0] === 'pipe');
  const [timeout, { slept, source, offset }] = [option(realm, options, 'timeout'), run];
  realm.changes += 1;
  if (wiring[1] === 'inherit') realm.stage += 1;
  const status = run.spawn({
    run,
    argv,
    cwd,
    env: environmentFor(realm, options),
    stdin,
    stdout: route(wiring[1], stdout, 'stdout'),
    stderr: route(wiring[2], stderr, 'stderr'),
  });
  [run.source, run.offset] = [source, offset];
  realm.loop.noteWait(run.slept - slept);
  if (run.slept > slept && timeout && (run.slept - slept) * 1000 >= toKnownNumber(realm, timeout))
    run.giveUp('a child process may time out');
  const most = option(realm, options, 'maxBuffer');
  if (typeof most === 'number' && stdout.text.length > most) run.unsupported('output that is longer than `maxBuffer`');
  return {
    status: run.settle(status) ?? failure(status),
    stdout: stdout.text,
    stderr: stderr.text,
    readsInput: stdin.touched,
  };
}

function canStart(realm: Realm, program: string, cwd: string): boolean {
  if (cwd !== realm.cwd && !exists(realm, cwd, 'directory')) return false;
  if (!program.includes('/') || /\/s?bin\/|\/\.bin\//.test(program)) return true;
  const path = resolvePath(realm, cwd, program);
  if (exists(realm, path, 'file') && realm.run.disk.isExecutable(path) !== false) return true;
  // Trying it anyway reports the missing file or mode.
  realm.run.spawn({ ...realm.process, argv: [path] });
  return false;
}

function failure(status: Status): Opaque {
  const code = opaqueOf(status instanceof UnknownStatus ? status.text : '', 'number');
  code.truthy = true;
  return code;
}
