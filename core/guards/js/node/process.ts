import { words } from '../../../model/words';
import { Disk } from '../../disk';
import { ENVIRONMENT, isUncertain } from '../../unknown';
import { unknownTime } from '../library/dates';
import { builtinFunction, fill, getter, namespace } from '../library/define';
import { call } from '../runtime/calls';
import { requireText, toText } from '../runtime/conversions';
import { Emitter } from '../runtime/emitter';
import { fail } from '../runtime/errors';
import { opaqueOf, unknownNumber } from '../runtime/opaque';
import { Exit, type Realm } from '../runtime/realm';
import {
  ABSENT,
  type Absent,
  Accessor,
  isAbsent,
  JsArray,
  JsObject,
  type Key,
  Opaque,
  objectOf,
  PROTOTYPES,
  type Slot,
  type Value,
} from '../runtime/values';
import { listening, standardInput, standardOutput } from './streams';

export const SYSTEM_KIND = 'the kind of system';

/** `process.env`. The variables are copied in only if the script lists or changes them. */
class Variables extends JsObject {
  constructor(private readonly realm: Realm) {
    super(PROTOTYPES.object);
  }

  override own(key: Key, realm: Realm): Slot | Absent {
    if (typeof key !== 'string') return ABSENT;
    const value = this.properties ? super.own(key, realm) : (realm.process.env.exported(key) ?? ABSENT);
    if (isAbsent(value) && key !== '1') realm.run.payload.noteUnsetVariable(key);
    return value;
  }

  override contents(): Value[] {
    this.copyIn();
    return [...(this.properties?.values() ?? [])] as Value[];
  }

  override ownKeys(realm: Realm): Key[] {
    this.copyIn();
    return super.ownKeys(realm);
  }

  override define(key: Key, slot: Slot): void {
    this.copyIn();
    super.define(key, toText(this.realm, slot as Value));
  }

  override remove(key: Key): void {
    this.copyIn();
    super.remove(key);
  }

  private copyIn(): void {
    if (this.properties) return;
    this.properties = new Map(this.realm.process.env.allExported());
    // The shell sets `_`. Its hole marks whatever is made from the environment as a whole.
    this.properties.set('_', this.realm.run.unknown('the whole environment', ENVIRONMENT));
  }
}

export function variables(realm: Realm): JsObject {
  return new Variables(realm);
}

class Arguments extends JsArray {
  override own(key: Key, realm: Realm): Slot | Absent {
    if (key === '2' && this.items.length <= 2) realm.run.payload.noteUnsetVariable('1');
    return super.own(key, realm);
  }
}

export function commandLine(realm: Realm): JsArray {
  return new Arguments([executablePath(realm), ...realm.args]);
}

function executablePath({ runtime }: Realm): string {
  return runtime === 'bun' ? '/usr/bin/bun' : '/usr/bin/node';
}

export function processEvents(realm: Realm): Emitter {
  return new Emitter(realm);
}

/** Hooks are run by bash, so the system is not Windows. */
export function platform({ run }: Realm): string {
  return run.assume(SYSTEM_KIND, false) ? 'darwin' : 'linux';
}

function setExitCode(realm: Realm, code: Value): void {
  const number = typeof code === 'string' && /^-?\d+$/.test(code) ? Number(code) : code;
  if (typeof number === 'number' && Number.isInteger(number)) {
    realm.exitCode = number;
    realm.run.noteExit(number & 255);
  } else if (code === undefined || code === null || code instanceof Opaque) realm.exitCode = code ?? undefined;
  else if (typeof code === 'string' && isUncertain(code)) realm.exitCode = opaqueOf(code, 'number');
  else realm.run.unsupported('an exit code that is not a whole number');
}

function exit(realm: Realm, args: readonly Value[]): never {
  const [code] = args;
  if (code === undefined && args.length > 0 && realm.exitCode)
    realm.run.unsupported('`process.exit(undefined)` after setting `exitCode`');
  if (code !== undefined) setExitCode(realm, code);
  else if (realm.exitCode === undefined) realm.run.noteExit(0);
  throw new Exit();
}

export function processNamespace(): JsObject {
  const version = getter(({ run }) => run.unknownWord('the version of Node'));
  return namespace('process', {
    ...listening((realm) => realm.part(processEvents)),
    exit,
    exitCode: new Accessor(
      (realm) => realm.exitCode,
      (realm, [code]) => void setExitCode(realm, code),
    ),
    env: getter((realm) => realm.part(variables)),
    argv: getter((realm) => realm.part(commandLine)),
    execArgv: getter(() => new JsArray([])),
    execPath: getter(executablePath),
    stdin: getter((realm) => realm.part(standardInput)),
    stdout: standardOutput('stdout'),
    stderr: standardOutput('stderr'),
    platform: getter(platform),
    version,
    versions: namespace('process.versions', { node: version }),
    arch: getter(({ run }) => run.unknownWord(SYSTEM_KIND)),
    pid: getter((realm) => unknownNumber(realm, 'the process id')),
    ppid: getter((realm) => unknownNumber(realm, 'the process id')),
    getuid: (realm) => unknownNumber(realm, 'the user id'),
    uptime: unknownTime,
    hrtime: fill(
      builtinFunction('hrtime', ({ run }) => opaqueOf(run.unknownWord('the time'), 'array')),
      'process.hrtime',
      { bigint: unknownTime },
    ),
    memoryUsage: (realm) =>
      objectOf(
        Object.fromEntries(
          words('rss heapTotal heapUsed external arrayBuffers').map((key) => [
            key,
            unknownNumber(realm, 'the use of memory'),
          ]),
        ),
      ),
    cwd: (realm) => realm.cwd,
    chdir: (realm, [path]) => {
      const folder = Disk.resolve(realm.cwd, requireText(realm, path));
      if (!realm.run.disk.exists(folder, 'directory'))
        fail(realm, 'Error', `there is no folder ${folder}`, { code: 'ENOENT' });
      realm.changes += 1;
      realm.cwd = folder;
      return undefined;
    },
    nextTick: (realm, [callback, ...args]) => {
      realm.changes += 1;
      return void realm.loop.ticks.push(() => call(realm, callback, args));
    },
  });
}
