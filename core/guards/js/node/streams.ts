import { Bytes, dataText, decoded, requireEncoding } from '../library/bytes';
import {
  addMembers,
  anyMember,
  builtinClass,
  eachNamed,
  fill,
  getter,
  lazily,
  type Members,
  methodOf,
  namespace,
} from '../library/define';
import { call, callMethod } from '../runtime/calls';
import { toKnownText } from '../runtime/conversions';
import { Emitter } from '../runtime/emitter';
import { DURATION } from '../runtime/event-loop';
import { JsPromise } from '../runtime/promises';
import type { Realm } from '../runtime/realm';
import {
  JsArray,
  JsFunction,
  type JsObject,
  type Key,
  type Native,
  objectOf,
  PROTOTYPES,
  type Value,
} from '../runtime/values';

/** The most that one read from a pipe gives. */
const CHUNK_LENGTH = 65_536;

export class Readable extends Emitter {
  encoding: Value;
  /** Whether chunks are Buffers, as in Node, or the plain bytes of a web stream. */
  givesBuffers = true;
  private state: 'idle' | 'flowing' | 'paused' | 'destroyed' = 'idle';
  private waiting = false;
  private text: string | undefined;

  /** Without `load`, the text comes later, through `deliver`. */
  constructor(
    realm: Realm,
    private readonly load?: () => string,
  ) {
    super(realm, PROTOTYPES.readable, ['data', 'end']);
  }

  override listen(event: Key, callback: Value, once = false): void {
    super.listen(event, callback, once);
    if (event === 'data' && this.state === 'idle') this.resume();
    if (event === 'readable') this.awaitData();
  }

  resume(): void {
    if (this.state === 'destroyed') return;
    this.state = 'flowing';
    this.awaitData();
  }

  stop(state: 'paused' | 'destroyed'): void {
    this.realm.changes += 1;
    if (this.state !== 'destroyed') this.state = state;
  }

  /** Null until data has arrived, and again once it has all been taken. */
  read(): Value {
    if (!this.text) return null;
    const chunk = this.text.slice(0, CHUNK_LENGTH);
    this.realm.changes += 1;
    this.text = this.text.slice(CHUNK_LENGTH);
    if (this.text === '') this.awaitData();
    return this.givesBuffers ? decoded(this.realm, chunk, this.encoding) : new Bytes(chunk, false);
  }

  /** Hands over the whole text and the end at once. */
  deliver(text: string): void {
    this.text = text;
    while (this.text !== '' && this.state === 'flowing') this.advance();
    this.advance();
  }

  private awaitData(): void {
    const { load } = this;
    if (this.waiting || this.ended) return;
    if (!load && this.text === undefined) return;
    this.waiting = true;
    this.realm.loop.whenDone(DURATION.local, () => {
      this.waiting = false;
      this.text ??= load?.();
      this.advance();
    });
  }

  private advance(): void {
    const pulled = Boolean(this.listeners.get('readable')?.length);
    if (this.ended || this.state === 'destroyed' || (!pulled && this.state !== 'flowing')) return;
    const atEnd = this.text === '';
    if (pulled) this.emit('readable');
    else if (!atEnd) this.emit('data', this.read());
    if (!atEnd) return;
    this.ended = true;
    this.emit('end');
    if (this.listeners.has('close')) this.realm.loop.ticks.push(() => this.emit('close'));
  }
}

export function standardInput(realm: Realm): Readable {
  const stdin = new Readable(realm, () => realm.process.stdin.readAll());
  stdin.define('fd', 0);
  return stdin;
}

/** A promise of all that a stream holds, as `convert` sees it. */
export function collect(stream: Readable, convert: (text: string) => Value): JsPromise {
  const promise = new JsPromise(stream.realm);
  let text = '';
  stream.watch('data', (chunk) => {
    text += dataText(stream.realm, chunk);
  });
  if (stream.ended) promise.resolveWith(() => convert(''));
  else stream.watch('end', () => promise.resolveWith(() => convert(text)));
  return promise;
}

/** The methods that register listeners, on whatever emitter `emitterOf` finds. */
export function listening(emitterOf: (realm: Realm, self: Value) => Emitter): Members {
  const chained =
    (act: (emitter: Emitter, event: Key, callback: Value) => void): Native =>
    (realm, [event, callback], self) => {
      act(emitterOf(realm, self), toKnownKey(realm, event), callback);
      return self;
    };
  return {
    ...eachNamed('on addListener', () => chained((emitter, event, callback) => emitter.listen(event, callback))),
    ...eachNamed('off removeListener', () => chained((emitter, event, callback) => emitter.forget(event, callback))),
    once: chained((emitter, event, callback) => emitter.listen(event, callback, true)),
    removeAllListeners: chained(({ listeners }, event) =>
      event === 'undefined' ? listeners.clear() : listeners.delete(event),
    ),
    setMaxListeners: (_, __, self) => self,
    emit: (realm, [event, ...args], self) => emitterOf(realm, self).emit(toKnownKey(realm, event), ...args),
  };
}

function toKnownKey(realm: Realm, value: Value): Key {
  return typeof value === 'symbol' ? value : toKnownText(realm, value);
}

export const emitterClass: () => JsFunction = lazily(() => {
  const type = builtinClass('EventEmitter', {
    prototype: PROTOTYPES.emitter,
    mayHave: anyMember,
    construct: (realm, _, prototype) => new Emitter(realm, prototype),
    methods: listening((realm, self) => (self instanceof Emitter ? self : realm.run.unsupported('a borrowed `on`'))),
  });
  return addMembers(type, { EventEmitter: type });
});

export function fillReadablePrototype(): void {
  const method = methodOf(Readable);
  const chained = (act: (stream: Readable, value: Value) => void): Native =>
    method((stream, _, [value]) => {
      act(stream, value);
      return stream;
    });
  const members: Members = {
    isTTY: undefined,
    readableEnded: getter(method((stream) => stream.ended)),
    setEncoding: chained((stream, encoding = 'utf8') => {
      requireEncoding(stream.realm, encoding);
      stream.encoding = encoding;
    }),
    resume: chained((stream) => stream.resume()),
    pause: chained((stream) => stream.stop('paused')),
    destroy: chained((stream) => stream.stop('destroyed')),
    read: method((stream, { run }, args) =>
      args.length === 0 ? stream.read() : run.unsupported('`read` with a size'),
    ),
    pipe: method((stream, realm, [target]) => {
      stream.watch('data', (chunk) => callMethod(realm, target, 'write', [chunk]));
      if (target instanceof Emitter) stream.watch('end', () => callMethod(realm, target, 'end'));
      return target;
    }),
    getReader: method(webReader),
  };
  fill(PROTOTYPES.readable, 'stream', members, (key) => anyMember(key) && !PROTOTYPES.emitter.properties?.has(key));
}

function webReader(stream: Readable, realm: Realm): JsObject {
  if (stream.givesBuffers) realm.run.unsupported('`getReader` on a Node stream');
  const batches = stream.batches();
  const asResult = new JsFunction('read', (_, [batch]) =>
    objectOf(batch instanceof JsArray ? { done: false, value: batch.items[0] } : { done: true, value: undefined }),
  );
  return namespace('reader', {
    read: () => callMethod(realm, batches.next() as Value, 'then', [asResult]),
    releaseLock: () => undefined,
  });
}

/** A stream that takes text. `finish` is called at its end. */
export function writable(realm: Realm, write: (text: string) => void, finish = (): void => {}): Emitter {
  const stream = new Emitter(realm);
  const send = (args: readonly Value[]): void => {
    const [data] = args;
    const callback = args.find((argument) => argument instanceof JsFunction);
    realm.changes += 1;
    if (data !== undefined && data !== callback) write(dataText(realm, data));
    if (callback) realm.loop.ticks.push(() => call(realm, callback, []));
  };
  return addMembers(stream, {
    write: (_, args) => {
      send(args);
      return true;
    },
    end: (_, args) => {
      send(args);
      finish();
      return stream;
    },
  });
}

/** `process.stdout` and `process.stderr`, which are synchronous when they are pipes. */
export function standardOutput(name: 'stdout' | 'stderr'): JsObject {
  return namespace(`process.${name}`, {
    isTTY: undefined,
    columns: undefined,
    fd: name === 'stdout' ? 1 : 2,
    on: (realm, [event], self) => (event === 'error' ? self : realm.run.unsupported(`listening to ${name}`)),
    write: (realm, [data, ...rest]) => {
      requireEncoding(realm, rest[0]);
      realm.print(name, dataText(realm, data));
      const callback = rest.at(-1);
      if (callback instanceof JsFunction) realm.loop.ticks.push(() => call(realm, callback, []));
      return true;
    },
  });
}
