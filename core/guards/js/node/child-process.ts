import { withEllipses } from '../../unknown';
import { decoded } from '../library/bytes';
import { addMembers, builtinFunction, namespace } from '../library/define';
import { call } from '../runtime/calls';
import { Emitter } from '../runtime/emitter';
import { runtimeError, throwValue } from '../runtime/errors';
import { DURATION } from '../runtime/event-loop';
import { unknownNumber } from '../runtime/opaque';
import { JsPromise } from '../runtime/promises';
import { option } from '../runtime/properties';
import type { Realm } from '../runtime/realm';
import { JsArray, JsFunction, type JsObject, type Native, objectOf, Thrown, type Value } from '../runtime/values';
import { inputOf, type Launch, launchOf, type Result, runChild } from './children';
import { Readable, writable } from './streams';

/** The form of a function that `util.promisify` gives, where it is not the usual one. */
export const PROMISIFIED = Symbol('promisified');

function outputs(
  realm: Realm,
  { options, wiring }: Launch,
  result: Result,
  usual?: string,
): { stdout: Value; stderr: Value } {
  const encoding = option(realm, options, 'encoding') ?? usual;
  const output = (index: 1 | 2, text: string): Value =>
    wiring[index] === 'pipe' && (result.status !== undefined || usual) ? decoded(realm, text, encoding) : null;
  return { stdout: output(1, result.stdout), stderr: output(2, result.stderr) };
}

function errorOf(realm: Realm, { argv }: Launch, { status }: Result, fields: Record<string, Value>): Value {
  const summary = `\`${withEllipses(argv[1] === '-c' ? (argv[2] ?? '') : argv.join(' '))}\` fails`;
  const code = status === undefined ? { code: realm.run.unknownWord('why a program cannot start') } : {};
  return runtimeError('Error', summary, { signal: null, ...fields, ...code });
}

function spawnSync(realm: Realm, args: readonly Value[]): Value {
  const launch = launchOf(realm, args, false);
  const result = runChild(realm, launch, inputOf(realm, launch));
  const error = result.status === undefined ? { error: errorOf(realm, launch, result, {}) } : {};
  const pid = unknownNumber(realm, 'the process id');
  const printed = outputs(realm, launch, result);
  const output = result.status === undefined ? null : new JsArray([null, printed.stdout, printed.stderr]);
  return objectOf({ ...error, status: result.status ?? null, signal: null, pid, output, ...printed });
}

function executingSync(throughShell: boolean): Native {
  return (realm, args) => {
    const launch = launchOf(realm, args, throughShell);
    const result = runChild(realm, launch, inputOf(realm, launch));
    const printed = outputs(realm, launch, result);
    if (option(realm, launch.options, 'stdio') === undefined) realm.print('stderr', result.stderr);
    if (result.status !== 0)
      throwValue(realm, errorOf(realm, launch, result, { status: result.status ?? null, ...printed }));
    return printed.stdout;
  };
}

/** The child runs once the script has had its chance to write to it, or when the script ends. */
function start(realm: Realm, launch: Launch, done?: (result: Result) => void): Emitter {
  const child = new Emitter(realm);
  const pipe = (index: 1 | 2): Readable | null => (launch.wiring[index] === 'pipe' ? new Readable(realm) : null);
  const [stdout, stderr] = [pipe(1), pipe(2)];
  let [input, closed, awaited] = ['', launch.wiring[0] !== 'pipe', true];
  let result: Result | undefined;
  const finish = (): Result => {
    result ??= runChild(realm, launch, launch.wiring[0] === 'pipe' ? input : undefined);
    return result;
  };
  const { source, offset } = realm.run;
  const atLaunch = (): Result => {
    [realm.run.source, realm.run.offset] = [source, offset];
    return finish();
  };
  realm.loop.leftovers.push(atLaunch);
  realm.loop.whenDone(DURATION.child, () => {
    const { slept } = realm.run;
    const ended = atLaunch();
    if (realm.run.slept > slept) realm.run.giveUp('a child process sleeps while the script goes on');
    if (ended.readsInput && !closed) realm.run.giveUp('a child process waits for input that is still being written');
    if (
      !awaited &&
      child.listeners.size > 0 &&
      realm.run.choose(realm.run.unknown('which of two things finishes first'))
    )
      return;
    if (ended.status === undefined && !done) child.emit('error', errorOf(realm, launch, ended, {}));
    stdout?.deliver(ended.stdout);
    stderr?.deliver(ended.stderr);
    if (ended.status !== undefined) child.emit('exit', ended.status, null);
    done?.(ended);
    child.emit('close', ended.status ?? unknownNumber(realm, 'why a program cannot start'), null);
  });
  const write = (text: string): void => {
    input = realm.run.bounded(input + text);
  };
  const close = (): void => {
    closed = true;
  };
  return addMembers(child, {
    stdin: launch.wiring[0] === 'pipe' ? writable(realm, write, close) : null,
    stdout,
    stderr,
    pid: unknownNumber(realm, 'the process id'),
    unref: () => {
      awaited = false;
      return undefined;
    },
  });
}

function executing(throughShell: boolean): JsFunction {
  const execute = (
    realm: Realm,
    args: readonly Value[],
    done: (error: Value, stdout: Value, stderr: Value) => void,
  ): Emitter => {
    const launch: Launch = { ...launchOf(realm, args, throughShell), wiring: ['pipe', 'pipe', 'pipe'] };
    return start(realm, launch, (result) => {
      const printed = outputs(realm, launch, result, 'utf8');
      const error =
        result.status === 0 ? null : errorOf(realm, launch, result, { code: result.status, killed: false, ...printed });
      done(error, printed.stdout, printed.stderr);
    });
  };
  const withCallback = builtinFunction('exec', (realm, args) => {
    const callback = args.find((argument) => argument instanceof JsFunction);
    return execute(
      realm,
      args.filter((argument) => argument !== callback),
      (...given) => callback && call(realm, callback, given),
    );
  });
  const withPromise = builtinFunction('exec', (realm, args) => {
    const [promise, at] = [new JsPromise(realm), realm.run.here()];
    const child = execute(realm, args, (error, stdout, stderr) =>
      promise.settle(error ? new Thrown(error, at) : objectOf({ stdout, stderr })),
    );
    promise.define('child', child);
    return promise;
  });
  withCallback.define(PROMISIFIED, withPromise);
  return withCallback;
}

export function childProcessModule(): JsObject {
  return namespace('child_process', {
    spawnSync,
    execSync: executingSync(true),
    execFileSync: executingSync(false),
    spawn: (realm, args) => start(realm, launchOf(realm, args, false)),
    exec: executing(true),
    execFile: executing(false),
  });
}
