import { hasWildHole } from '../../unknown';
import { dataText } from '../library/bytes';
import { addMembers } from '../library/define';
import { Emitter } from '../runtime/emitter';
import { giveUpOn } from '../runtime/errors';
import { option } from '../runtime/properties';
import type { Realm } from '../runtime/realm';
import { PROTOTYPES, type Value } from '../runtime/values';
import { Readable } from './streams';

export function createLineReader(realm: Realm, [options]: readonly Value[]): Emitter {
  const input = options instanceof Readable ? options : option(realm, options, 'input');
  if (!(input instanceof Readable)) return realm.run.unsupported('reading lines from this input');
  if (option(realm, options === input ? undefined : options, 'terminal') === true) realm.run.unsupported('a terminal');
  const reader = new Emitter(realm, PROTOTYPES.emitter, ['line', 'close']);
  const close = (): undefined => {
    if (reader.ended) return;
    reader.ended = true;
    input.stop('paused');
    reader.emit('close');
  };
  let partial = '';
  input.watch('data', (chunk) => {
    const text = partial + dataText(realm, chunk);
    if (hasWildHole(text)) giveUpOn(realm, text);
    const lines = text.split(/\r\n|[\n\r]/);
    partial = lines.pop() ?? '';
    for (const line of lines) reader.emit('line', line);
  });
  input.watch('end', () => {
    if (partial !== '') reader.emit('line', partial);
    close();
  });
  return addMembers(reader, { close });
}
