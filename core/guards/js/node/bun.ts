import { Bytes, byteLength, dataText } from '../library/bytes';
import { builtinFunction, getter, namespace } from '../library/define';
import { parseJson } from '../library/json';
import { fail } from '../runtime/errors';
import { DURATION } from '../runtime/event-loop';
import { promiseLater, promiseOf } from '../runtime/promises';
import { option } from '../runtime/properties';
import type { Realm } from '../runtime/realm';
import { JsArray, type JsFunction, JsObject, type Native, objectOf, type Value } from '../runtime/values';
import { type Launch, type Result, runChild, wiringOf, wordsOf } from './children';
import { exists, named, readText, writeText } from './files';
import { fileSize } from './fs';
import { folderOf } from './path';
import { commandLine, variables } from './process';
import { collect, Readable } from './streams';
import { sleep } from './timers';

function webStream(realm: Realm, load: () => string): Readable {
  const stream = new Readable(realm, load);
  stream.givesBuffers = false;
  return stream;
}

/** The ways to read a file, or stdin. `source` says which, for `Bun.write`. */
function bunFile(source: Value): JsObject {
  const reading =
    (convert: (realm: Realm, text: string) => Value): Native =>
    (realm) =>
      promiseLater(realm, DURATION.local, () => convert(realm, readText(realm, source)));
  return namespace('Bun.file', {
    source,
    text: reading((_, text) => text),
    json: reading(parseJson),
    bytes: reading((_, text) => new Bytes(text, false)),
    arrayBuffer: reading((_, text) => new Bytes(text, false)),
    stream: (realm) => webStream(realm, () => readText(realm, source)),
    size: getter((realm) => fileSize(realm, typeof source === 'string' ? source : 'a stream')),
    exists: (realm) => promiseOf(realm, exists(realm, named(realm, source).path, 'file')),
  });
}

function sourceOf(realm: Realm, value: Value): Value {
  return value instanceof JsObject && value.library?.name === 'Bun.file' ? option(realm, value, 'source') : undefined;
}

function write(realm: Realm, [given, data]: readonly Value[]): Value {
  const destination = sourceOf(realm, given) ?? given;
  const copied = sourceOf(realm, data);
  return promiseLater(realm, DURATION.local, () => {
    const text = copied === undefined ? dataText(realm, data) : readText(realm, copied);
    if (typeof destination !== 'number') realm.run.disk.makeDirectory(folderOf(named(realm, destination).path));
    writeText(realm, destination, text, false);
    return byteLength(realm, text);
  });
}

function runCommand(realm: Realm, [first, second]: readonly Value[], usualError: 'pipe' | 'inherit'): Result {
  const [words, options] = first instanceof JsArray ? [first, second] : [option(realm, first, 'cmd'), first];
  if (option(realm, options, 'stdio') !== undefined) realm.run.unsupported('this `stdio` option');
  const stdin = option(realm, options, 'stdin') ?? 'ignore';
  if (stdin === 'pipe') realm.run.unsupported('writing to a child process of Bun');
  const wiring: Launch['wiring'] = [
    stdin instanceof Bytes ? 'pipe' : wiringOf(realm, stdin, 0),
    wiringOf(realm, option(realm, options, 'stdout'), 1),
    wiringOf(realm, option(realm, options, 'stderr') ?? usualError, 2),
  ];
  const result = runChild(
    realm,
    { argv: wordsOf(realm, words), options, wiring },
    stdin instanceof Bytes ? stdin.text : undefined,
  );
  return result.status === undefined ? fail(realm, 'Error', 'a program cannot start') : result;
}

export function bunNamespace(): JsObject {
  return namespace('Bun', {
    stdin: bunFile(0),
    stdout: bunFile(1),
    stderr: bunFile(2),
    file: (_, [source]) => bunFile(source),
    write,
    sleep,
    env: getter((realm) => realm.part(variables)),
    argv: getter((realm) => realm.part(commandLine)),
    main: getter((realm) => realm.args[0]),
    readableStreamToText: (realm, [stream]) => collect(requireStream(realm, stream), (text) => text),
    spawnSync: (realm, args) => {
      const { status, stdout, stderr } = runCommand(realm, args, 'pipe');
      return objectOf({
        exitCode: status,
        success: status === 0,
        stdout: new Bytes(stdout),
        stderr: new Bytes(stderr),
      });
    },
    spawn: (realm, args) => {
      const { status, stdout, stderr } = runCommand(realm, args, 'inherit');
      const exited = promiseLater(realm, DURATION.child, () => status);
      return namespace('Bun.spawn', {
        exited,
        exitCode: getter(() => (exited.settled ? status : null)),
        stdout: webStream(realm, () => stdout),
        stderr: webStream(realm, () => stderr),
        unref: () => undefined,
      });
    },
  });
}

export function requireStream(realm: Realm, value: Value): Readable {
  const source = sourceOf(realm, value);
  if (source !== undefined) return webStream(realm, () => readText(realm, source));
  return value instanceof Readable ? value : realm.run.unsupported('reading this kind of body');
}

/** `new Response(stream)`, the usual way to read a web stream whole. */
export function responseClass(): JsFunction {
  return builtinFunction(
    'Response',
    ({ run }) => run.unsupported('`Response` without `new`'),
    (realm, [body]) => {
      const stream = requireStream(realm, body);
      return namespace('Response', {
        text: () => collect(stream, (text) => text),
        json: () => collect(stream, (text) => parseJson(realm, text)),
      });
    },
  );
}
