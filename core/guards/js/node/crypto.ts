import { fileMark, tamed } from '../../unknown';
import { Bytes, dataText } from '../library/bytes';
import { lazily, namespace } from '../library/define';
import { requireText } from '../runtime/conversions';
import { unknownNumber } from '../runtime/opaque';
import type { Realm } from '../runtime/realm';
import type { JsObject, Value } from '../runtime/values';

/** A digest is unknown, and counts as the same effect as hashing with a program. */
function createHash(realm: Realm, [algorithm]: readonly Value[]): JsObject {
  const name = requireText(realm, algorithm);
  if (!/^(?:md5|sha-?(?:1|224|256|384|512))$/i.test(name)) realm.run.cloud(`whether the hash \`${name}\` exists`);
  let input = '';
  const hash: JsObject = namespace('crypto.Hash', {
    update: (realm, [data]) => {
      input = realm.run.bounded(input + dataText(realm, data));
      return hash;
    },
    digest: ({ run }) => {
      const files = run.disk.filesWithin(input).map(fileMark).join('');
      run.record({ kind: 'run', argv: ['sha256sum'], input: run.trace(input) + files, opaque: false });
      return tamed(run.unknown('a hash', input + files));
    },
  });
  return hash;
}

export const cryptoModule: () => JsObject = lazily(() =>
  namespace('crypto', {
    createHash,
    createHmac: createHash,
    randomUUID: ({ run }) => run.unknownWord('a random id'),
    randomBytes: ({ run }) => new Bytes(run.unknownWord('random bytes')),
    randomInt: (realm) => unknownNumber(realm, 'a random number'),
  }),
);
