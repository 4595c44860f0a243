import { request } from '../../programs/network';
import { isUncertain, Unknown } from '../../unknown';
import { doubtIn, textOf } from '../runtime/conversions';
import { traceOf } from '../runtime/display';
import { exceptionClass, UNKNOWN_ERROR } from '../runtime/errors';
import type { Interpreter } from '../runtime/interpreter';
import { type Body, builtinClass, keywordsIn, library } from '../runtime/signatures';
import { typed } from '../runtime/typed';
import { Dict, Instance, Native, PyClass, Tuple, Typed, type Value } from '../runtime/values';
import { absolutePath, Stream } from './files';

const URL_ERROR = exceptionClass('URLError', 'OSError');
const REQUEST_ERROR = exceptionClass('RequestException', 'OSError');
const URL_PARTS = new PyClass('ParseResult');

/** The files among a request's arguments, which the library would read. */
function attachedText(value: Value, depth = 0): string {
  if (value instanceof Stream) return value.input?.readAll() ?? '';
  const parts = value instanceof Dict ? [...keywordsIn(value).values()] : value instanceof Tuple ? value.items : value;
  return Array.isArray(parts) && depth < 4 ? parts.map((part) => attachedText(part, depth + 1)).join('') : '';
}

/** Notes the request, and follows both its failure and its unknown response. */
function send(py: Interpreter, url: Value, contents: Value[]): Unknown {
  const response = request(py.run, traceOf(py, [url]), traceOf(py, contents) + attachedText(contents));
  py.mayRaise(UNKNOWN_ERROR, response);
  return new Unknown(response);
}

class Request extends Native {
  readonly type = REQUEST;

  constructor(
    readonly url: Value,
    readonly contents: Value[],
  ) {
    super();
  }
}

const REQUEST = builtinClass<Request>('urllib.request.Request', {
  'add_header(name, value)': (_, self, name, value) => {
    self.contents.push(name, value);
    return null;
  },
});

export const URLLIB_REQUEST = library({
  'Request(url=, *args, **options)': (_, url = '', args = [], options = []) => new Request(url, [args, options]),
  'urlopen(target, *args, **options)': (py, target, args, options) =>
    target instanceof Request
      ? send(py, target.url, [...target.contents, args, options])
      : send(py, target, [args, options]),
  'urlretrieve(url, filename=)': (py, url, file = null) => {
    const response = send(py, url, []);
    if (file !== null) py.run.disk.provide(absolutePath(py, file), response.text);
    return response;
  },
});

export const URLLIB_ERROR = library({}, { URLError: URL_ERROR, HTTPError: new PyClass('HTTPError', [URL_ERROR]) });

function splitUrl(py: Interpreter, given: Value): Value {
  const url = textOf(py, given);
  if (isUncertain(url) || /^ |[^ -~]|[[\];]/.test(url))
    return new Typed(py.run.unknown('the parts of a URL', url), 'ParseResult');
  const [, scheme = '', netloc = '', path = '', query = '', fragment = ''] =
    /^(?:([a-z][a-z\d+.-]*):)?(?:\/\/([^/?#]*))?([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/i.exec(url) ?? [];
  const hostname =
    netloc
      .slice(netloc.lastIndexOf('@') + 1)
      .split(':')[0]
      ?.toLowerCase() || null;
  const parts = { scheme: scheme.toLowerCase(), netloc, path, query, fragment, hostname, params: '' };
  const unknowns = ['port', 'username', 'password'].map(
    (name) => [name, py.unknown('the parts of a URL', url)] as const,
  );
  return new Instance(URL_PARTS, new Map<string, Value>([...Object.entries(parts), ...unknowns]));
}

export const URLLIB_PARSE = library(
  {
    'urlparse(url)': splitUrl,
    'urlsplit(url)': splitUrl,
    'unquote(text)': (py, text) =>
      doubtIn(text) || /%[89a-f]/i.test(textOf(py, text))
        ? py.run.unknown('decoded text', textOf(py, text))
        : textOf(py, text).replace(/%([0-7][\da-f])/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16))),
  },
  typed('`urllib.parse`', {
    str: 'quote(text:str|bytes,safe=) quote_plus(text:str|bytes,safe=) urlencode(query,doseq=) urljoin(base:str,url:str)',
    any: 'parse_qs(query,**options)',
  }),
);

const sendTo: Body = (py, url = '', args = [], options = []) => send(py, url, [args, options]);
const REQUEST_ERRORS = {
  RequestException: REQUEST_ERROR,
  ...Object.fromEntries(
    ['ConnectionError', 'HTTPError', 'Timeout'].map((name) => [name, new PyClass(name, [REQUEST_ERROR])]),
  ),
};

/** `requests` and `httpx` */
export const REQUESTS = library(
  {
    ...Object.fromEntries(
      ['delete', 'get', 'head', 'patch', 'post', 'put'].map((verb) => [`${verb}(url=, *args, **options)`, sendTo]),
    ),
    'request(method, url=, *args, **options)': (py, _, ...rest) => sendTo(py, ...rest),
  },
  REQUEST_ERRORS,
);

export const REQUESTS_EXCEPTIONS = library({}, REQUEST_ERRORS);
