import { wordSet, words } from '../../../model/words';
import { raise } from '../runtime/errors';
import type { Interpreter } from '../runtime/interpreter';
import { library } from '../runtime/signatures';
import { typed } from '../runtime/typed';
import type { Library } from '../runtime/values';
import { ARGPARSE } from './argparse';
import { TOML, YAML } from './config-formats';
import { ENUM_LIBRARY } from './enums';
import { DOTENV } from './environment';
import { IO } from './files';
import { FNMATCH } from './fnmatch';
import { ABC, COLLECTIONS_ABC, CONTEXTLIB, COPY, FUNCTOOLS, ITERTOOLS, TYPING } from './functional';
import { JSON_LIBRARY } from './json';
import { IMPORTLIB, IMPORTLIB_UTIL, RUNPY } from './loaders';
import { LOGGING, LOGGING_HANDLERS } from './logging';
import { REQUESTS, REQUESTS_EXCEPTIONS, URLLIB_ERROR, URLLIB_PARSE, URLLIB_REQUEST } from './network';
import { GLOB, OS, OS_PATH, SHUTIL, TEMPFILE } from './os';
import { PATHLIB } from './pathlib';
import { COLLECTIONS, DATACLASSES, TYPES } from './records';
import { RE } from './regex';
import { RICH_CONSOLE, RICH_WIDGETS } from './rich';
import { SHLEX } from './shlex';
import { SUBPROCESS } from './subprocess';
import { PLATFORM, SELECT, SIGNAL, SYS, TIME } from './system';
import { AST, HASHLIB, STRING, TEXTWRAP, TRACEBACK, UNICODEDATA } from './text';
import { TYPER } from './typer';

/** Loaded before any script runs, so no file can hide them. */
const BUILT_IN = wordSet('abc builtins codecs errno io itertools os posixpath stat sys time');

/** Present on every POSIX system, in every release that is still in use. */
const STANDARD = wordSet(`
  argparse array ast asyncio atexit base64 binascii bisect calendar collections concurrent configparser contextlib
  contextvars copy csv ctypes dataclasses datetime decimal difflib email enum fcntl filecmp fileinput fnmatch fractions
  ftplib functools gc getopt getpass glob grp gzip hashlib heapq hmac html http importlib inspect ipaddress json keyword
  locale logging math mimetypes multiprocessing numbers operator pathlib pickle pkgutil platform pprint pty pwd queue
  random re resource runpy secrets select selectors shlex shutil signal site smtplib socket sqlite3 ssl statistics string
  struct subprocess sysconfig syslog tarfile tempfile termios textwrap threading tokenize tomllib traceback tty types
  typing unicodedata unittest urllib uuid warnings weakref webbrowser xml zipfile zlib zoneinfo`);

/** Names in the modules below that we do not model but know to exist, so importing them cannot fail. */
const UNMODELLED_NAMES = wordSet(`
  collections.ChainMap contextlib.ExitStack contextlib.closing contextlib.nullcontext contextlib.redirect_stderr
  contextlib.redirect_stdout copy.copy dataclasses.fields dataclasses.is_dataclass enum.Flag fnmatch.translate
  functools.cached_property functools.reduce glob.iglob importlib.machinery importlib.metadata io.BytesIO
  itertools.count itertools.groupby itertools.islice itertools.product logging.config os.PathLike os.path.commonprefix
  pathlib.PureWindowsPath string.Template types.MappingProxyType types.ModuleType typing.Awaitable typing.NewType
  typing.ParamSpec typing.get_args urllib.parse.parse_qsl urllib.parse.unquote_plus urllib.parse.urlunparse uuid.UUID`);

const ACTION = "action!:'ignore'|'default'|'always'|'module'|'once'|'error'";
const WINDOWS_ONLY = wordSet('msvcrt winreg winsound');
const PACKAGE_NAMES = new Map([
  ['dotenv', 'python-dotenv'],
  ['yaml', 'pyyaml'],
]);

let libraries: ReadonlyMap<string, Library> | undefined;

/** Built on first use, because the modules and this table import each other. */
export function libraryNamed(name: string): Library | undefined {
  libraries ??= new Map(
    Object.entries({
      abc: ABC,
      argparse: ARGPARSE,
      ast: AST,
      base64: library(
        {},
        typed('`base64`', {
          bytes:
            'b64encode(data:bytes) urlsafe_b64encode(data:bytes) b64decode(data:str|bytes,validate=) urlsafe_b64decode(data:str|bytes)',
        }),
      ),
      collections: COLLECTIONS,
      'collections.abc': COLLECTIONS_ABC,
      contextlib: CONTEXTLIB,
      copy: COPY,
      dataclasses: DATACLASSES,
      datetime: library(
        {},
        typed('the time', {
          timezone: 'UTC',
          ...Object.fromEntries(words('date datetime time timedelta timezone').map((name) => [`type ${name}`, name])),
        }),
      ),
      difflib: library(
        {},
        typed('`difflib`', {
          SequenceMatcher: 'SequenceMatcher(isjunk=,a=,b=,autojunk=)',
          list: 'get_close_matches(word,options,n=,cutoff=)',
          generator: 'unified_diff(old,new,*names,**options)',
        }),
      ),
      dotenv: DOTENV,
      enum: ENUM_LIBRARY,
      fcntl: library(
        {},
        typed('`fcntl`', {
          number: 'LOCK_EX LOCK_NB LOCK_SH LOCK_UN',
          any: 'flock(file:file|number,how:number) lockf(file:file|number,how:number,*range)',
        }),
      ),
      fnmatch: FNMATCH,
      functools: FUNCTOOLS,
      getpass: library({}, typed('the user name', { str: 'getuser()' })),
      glob: GLOB,
      hashlib: HASHLIB,
      httpx: REQUESTS,
      importlib: IMPORTLIB,
      'importlib.util': IMPORTLIB_UTIL,
      io: IO,
      itertools: ITERTOOLS,
      json: JSON_LIBRARY,
      'json.decoder': JSON_LIBRARY,
      logging: LOGGING,
      'logging.handlers': LOGGING_HANDLERS,
      math: library(
        {},
        typed('`math`', {
          number: 'inf ceil(x:number) floor(x:number) log(x:number,base?) log2(x:number) sqrt(x:number)',
        }),
      ),
      os: OS,
      'os.path': OS_PATH,
      pathlib: PATHLIB,
      platform: PLATFORM,
      posixpath: OS_PATH,
      random: library(
        {},
        typed('chance', {
          number: 'random() randint(from:number,to:number) uniform(from:number,to:number)',
          any: 'choice(items:list|tuple|str|deque) choices(items,weights=,k=) sample(items,k=)',
        }),
      ),
      re: RE,
      requests: REQUESTS,
      'requests.exceptions': REQUESTS_EXCEPTIONS,
      rich: library({}),
      'rich.console': RICH_CONSOLE,
      ...Object.fromEntries(
        ['markdown', 'panel', 'syntax', 'table', 'text', 'theme'].map((name) => [`rich.${name}`, RICH_WIDGETS]),
      ),
      runpy: RUNPY,
      secrets: library({}, typed('chance', { word: 'token_hex(nbytes=:number) token_urlsafe(nbytes=:number)' })),
      select: SELECT,
      shlex: SHLEX,
      shutil: SHUTIL,
      signal: SIGNAL,
      socket: library({}, typed('the host name', { word: 'gethostname()' })),
      string: STRING,
      subprocess: SUBPROCESS,
      sys: SYS,
      tempfile: TEMPFILE,
      textwrap: TEXTWRAP,
      time: TIME,
      tomllib: TOML,
      traceback: TRACEBACK,
      typer: TYPER,
      types: TYPES,
      typing: TYPING,
      unicodedata: UNICODEDATA,
      urllib: library({}),
      'urllib.error': URLLIB_ERROR,
      'urllib.parse': URLLIB_PARSE,
      'urllib.request': URLLIB_REQUEST,
      uuid: library({}, typed('a random id', { UUID: 'uuid1() uuid4()' })),
      warnings: library(
        {},
        typed('`warnings`', {
          any: `filterwarnings(${ACTION},*which,**others) simplefilter(${ACTION},*which,**others) warn(message,category=,stacklevel=)`,
        }),
      ),
      yaml: YAML,
      zoneinfo: library({}, typed('the time', { timezone: 'ZoneInfo(key:str)' })),
    }),
  );
  return libraries.get(name);
}

export function isBuiltIntoPython(name: string): boolean {
  return BUILT_IN.has(name);
}

export function isStandard(name: string): boolean {
  return STANDARD.has(name);
}

export function certainlyExists(dottedName: string): boolean {
  return libraryNamed(dottedName) !== undefined || UNMODELLED_NAMES.has(dottedName);
}

/** The `dependencies` in a script's inline metadata, which `uv run` installs. */
function declaresPackage(script: string, name: string): boolean {
  const start = script.indexOf('# /// script');
  const metadata = start < 0 ? '' : script.slice(start, script.indexOf('# ///', start + 1)).toLowerCase();
  const wanted = PACKAGE_NAMES.get(name) ?? name.toLowerCase().replaceAll('_', '-');
  return Array.from(metadata.matchAll(/["']([\w.-]+)/g), (quoted) => quoted[1]).includes(wanted);
}

/** A package that is neither standard nor the harness's own may be missing, and then the import fails. */
export function requirePackage(py: Interpreter, name: string): void {
  const { run } = py;
  if (py.process.env.exported('UV') && declaresPackage(py.launch.text, name)) return;
  if (WINDOWS_ONLY.has(name) || !run.assume(`whether the Python package \`${name}\` is installed`, true))
    raise('ModuleNotFoundError', `No module named '${name}'`);
}
