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
    digest: ({ run }, [encoding]) => {
      const files = run.disk.filesWithin(input).map(fileMark).join('');
      run.record({ kind: 'run', argv: ['sha256sum'], input: run.trace(input) + files, opaque: false });
      const digest = tamed(run.unknown('a hash', input + files));
      return encoding === undefined ? new Bytes(digest) : digest;
    },
  });
  return hash;
}

export const cryptoModule: () => JsObject = lazily(() =>
  namespace('crypto', {
    createHash,
    createHmac: (realm, args) => {
      dataText(realm, args[1]);
      return createHash(realm, args);
    },
    randomUUID: ({ run }) => run.unknownWord('a random id'),
    randomBytes: ({ run }, [size]) =>
      typeof size === 'number'
        ? new Bytes(run.unknownWord('random bytes'))
        : run.unsupported('this use of `randomBytes`'),
    randomInt: (realm) => unknownNumber(realm, 'a random number'),
  }),
);
