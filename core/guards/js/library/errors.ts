import { toText } from '../runtime/conversions';
import { type ErrorKind, JsError } from '../runtime/errors';
import { get, option } from '../runtime/properties';
import type { Realm } from '../runtime/realm';
import { type Construct, ERROR_PROTOTYPES, type Native, type Value } from '../runtime/values';
import { builtinClass, type Members } from './define';

const create: Construct = (realm, [message, options], prototype) => {
  const error = new JsError(prototype);
  if (message !== undefined) error.defineHidden('message', toText(realm, message));
  const cause = option(realm, options, 'cause');
  if (cause !== undefined) error.defineHidden('cause', cause);
  return error;
};

function errorText(realm: Realm, error: Value): string {
  const [name, message] = [toText(realm, get(realm, error, 'name')), toText(realm, get(realm, error, 'message'))];
  return message === '' ? name : name === '' ? message : `${name}: ${message}`;
}

export function errorClasses(): Members {
  const classes = (Object.keys(ERROR_PROTOTYPES) as ErrorKind[]).map((name) => {
    const prototype = ERROR_PROTOTYPES[name];
    const type = builtinClass(name, {
      prototype,
      mayHave: () => false,
      methods: { name, message: '', toString: ((realm, _, self) => errorText(realm, self)) satisfies Native },
      statics: { captureStackTrace: () => undefined },
      call: (realm, args) => create(realm, args, prototype),
      construct: create,
    });
    return [name, type];
  });
  return Object.fromEntries(classes);
}
