import { type Status, unknownFailure, withEllipses } from '../unknown';
import { processEvents, SYSTEM_KIND } from './node/process';
import { truthy } from './runtime/conversions';
import { asThrown, JsError } from './runtime/errors';
import type { JsPromise } from './runtime/promises';
import { Exit, type Realm } from './runtime/realm';
import { Opaque, Thrown, type Value } from './runtime/values';

const CRASHED = 1;
const FAILED_IN_HANDLER = 7;
const UNSETTLED_AWAIT = 13;

/** Runs a script and its event loop to the end. `start` gives the promise of an ES module. */
export function runToExit(realm: Realm, start: () => JsPromise | undefined): Status {
  untilExit(() => {
    let main: JsPromise | undefined;
    runTask(realm, () => {
      main = start();
      if (!main) return;
      main.whenSettled((outcome) => {
        if (outcome instanceof Thrown) throw outcome;
      });
      // An ES module is itself a microtask, so those that it queues go before `process.nextTick`.
      realm.loop.runMicrotasks();
    });
    runLoop(realm);
    if (main && !main.settled && realm.runtime === 'bun') realm.run.giveUp('it waits for something that never happens');
    if (main && !main.settled) realm.exitCode ??= UNSETTLED_AWAIT;
  });
  untilExit(() => {
    try {
      realm.existingPart(processEvents)?.emit('exit', realm.exitCode ?? 0);
    } catch (error) {
      asThrown(error);
      realm.run.unsupported('an exception in an `exit` listener');
    }
  });
  for (const task of realm.loop.leftovers) task();
  return statusOf(realm);
}

function untilExit(work: () => void): void {
  try {
    work();
  } catch (error) {
    if (!(error instanceof Exit)) throw error;
  }
}

function runLoop(realm: Realm): void {
  const { loop } = realm;
  for (let task = loop.nextTask(); task; task = loop.nextTask()) runTask(realm, task);
  if (realm.existingPart(processEvents)?.listeners.has('beforeExit')) realm.run.unsupported('the `beforeExit` event');
}

function runTask(realm: Realm, task: () => void): void {
  const { loop } = realm;
  for (let next: (() => void) | undefined = task; next; ) {
    try {
      next();
      next = undefined;
      do loop.settle();
      while (reportRejection(realm));
    } catch (error) {
      handleUncaught(realm, asThrown(error));
      next = () => loop.settle();
    }
  }
}

/** Whether there was a rejected promise left to look at. */
function reportRejection(realm: Realm): boolean {
  const promise = realm.loop.rejections.shift();
  if (promise && !promise.handled && promise.outcome instanceof Thrown) {
    const heard = realm.existingPart(processEvents)?.emit('unhandledRejection', promise.outcome.value, promise);
    if (!heard) throw promise.outcome;
  }
  return promise !== undefined;
}

function handleUncaught(realm: Realm, thrown: Thrown): void {
  try {
    if (realm.existingPart(processEvents)?.emit('uncaughtException', thrown.value)) return;
  } catch (error) {
    crash(realm, asThrown(error), FAILED_IN_HANDLER);
  }
  crash(realm, thrown, CRASHED);
}

function crash(realm: Realm, { value, at }: Thrown, status: number): never {
  const { run } = realm;
  const summary = withEllipses(describe(value));
  [run.source, run.offset] = [{ locate: () => at }, 0];
  realm.print('stderr', `${summary}\n`);
  // A crash that needs some unknown to turn out badly is a possibility, not a fault of the script.
  run.faultIfCertain(
    'hook-crashes',
    `The script crashes here (${summary}) and exits ${status}, which blocks nothing. Mend it, or catch the error and exit 2.`,
    run.choices.every((choice) => run.doubtAbout(choice.on).reason === SYSTEM_KIND),
  );
  realm.exitCode = status;
  throw new Exit();
}

function describe(value: Value): string {
  if (!(value instanceof JsError)) return typeof value === 'string' ? value : 'an uncaught exception';
  const name = value.prototype?.library?.name ?? 'Error';
  const message = value.summary ?? value.properties?.get('message');
  return typeof message === 'string' ? `${name}: ${message}` : name;
}

function statusOf(realm: Realm): Status {
  const { exitCode = 0 } = realm;
  if (!(exitCode instanceof Opaque)) return Number(exitCode) & 255;
  return truthy(realm, exitCode) ? unknownFailure(exitCode.text) : 0;
}
