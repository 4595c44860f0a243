import { words } from '../../../model/words';

/**
 * Headings without blanks, by the type that they give. A name without brackets is an attribute. A `word` is a string as
 * plain as the strings that it is made from; `any` is of no known type.
 */
export type Members = Readonly<Record<string, string>>;

const DAY = 'year month day weekday() isoweekday() toordinal()';
const DATE = 'year!:number,month!:number,day!:number';
const CLOCK = 'hour minute second microsecond';
const FORMATS = 'strftime(format:str) isoformat(sep=:str,timespec=:str) ctime()';
const PARSERS = 'fromisoformat(text:str) strptime(text:str,format:str)';
const UNITS = words('days seconds microseconds milliseconds minutes hours weeks');

const numeric = (names: readonly string[]): string => names.map((name) => `${name}=:number`).join();

const TEMPORARY = 'flush() close() seek(*place) tell() fileno() writelines(lines) __exit__(*error)';
const SEQUENCE =
  '[] append(item) extend(items) remove(item) clear() reverse() index(item,*range) count(item) insert(index,item)';

/** `[]` marks a container, and `__call__` is what calling the value does. */
export const TYPES: Readonly<Record<string, Members>> = {
  number: { any: 'is_integer()' },
  datetime: {
    number: `${DAY} ${CLOCK} timestamp()`,
    word: `${FORMATS} tzname()`,
    datetime: `astimezone(tz=:timezone) replace(${numeric(words(`year month day ${CLOCK}`))},tzinfo=:timezone)`,
    date: 'date()',
    time: 'time()',
    any: 'tzinfo utcoffset() isocalendar() timetuple()',
  },
  time: { number: CLOCK, word: 'strftime(format:str) isoformat(timespec=:str)' },
  date: {
    number: DAY,
    word: 'strftime(format:str) isoformat() ctime()',
    date: `replace(${numeric(words('year month day'))})`,
    any: 'isocalendar() timetuple()',
  },
  timedelta: { number: 'days seconds microseconds total_seconds()' },
  'type datetime': {
    datetime: `__call__(${DATE},*fields,**others) now(tz=:timezone) utcnow() today() min max combine(*parts,**others) ${PARSERS}
      fromtimestamp(time:number,tz=:timezone) utcfromtimestamp(time:number)`,
  },
  'type date': { date: `__call__(${DATE}) today() fromtimestamp(time:number) fromisoformat(text:str) min max` },
  'type time': { time: `__call__(${numeric(words(CLOCK))},tzinfo=:timezone) min max` },
  'type timedelta': { timedelta: `__call__(${numeric(UNITS)}) min max` },
  'type timezone': { timezone: '__call__(offset:timedelta,name=:str) utc' },
  struct_time: { number: 'tm_year tm_mon tm_mday tm_hour tm_min tm_sec tm_wday tm_yday tm_isdst', any: '[]' },
  stat_result: {
    number: 'st_size st_mode st_uid st_gid st_ino st_dev st_nlink st_atime st_mtime st_ctime st_mtime_ns st_ctime_ns',
    any: '[]',
  },
  version_info: { number: 'major minor micro', any: '[] releaselevel' },
  UUID: { word: 'hex urn', number: 'int', bytes: 'bytes' },
  hash: { word: 'hexdigest() name', bytes: 'digest()', hash: 'copy()', any: 'update(data:bytes)' },
  list: { list: 'copy()', any: `${SEQUENCE} pop(index?) sort(*,key=,reverse=)` },
  set: {
    set: 'copy() union(*others) intersection(*others) difference(*others) symmetric_difference(other)',
    any: `[] add(item) discard(item) remove(item) pop() clear() update(*others) difference_update(*others)
      intersection_update(*others) issubset(other) issuperset(other) isdisjoint(other)`,
  },
  uname_result: { str: 'sysname nodename release version machine', any: '[]' },
  TemporaryDirectory: { str: 'name __enter__()', any: 'cleanup() __exit__(*error)' },
  generator: { any: '[]' },
  deque: {
    deque: 'copy()',
    any: `${SEQUENCE} pop() popleft() appendleft(item) extendleft(items) rotate(steps?) maxlen`,
  },
  Counter: {
    list: 'most_common(n=:number)',
    Counter: 'copy()',
    any: '[] get(key,fallback?) pop(key,fallback?) update(*counts) subtract(counts) keys() values() items() elements() total()',
  },
  SequenceMatcher: { number: 'ratio() quick_ratio()', list: 'get_opcodes() get_matching_blocks()' },
  ParseResult: { str: 'scheme netloc path params query fragment geturl()', any: '[] hostname port username password' },
  'text file': { 'text file': '__enter__()', str: 'name read()', any: `${TEMPORARY} write(text:str)` },
  'binary file': { 'binary file': '__enter__()', str: 'name', bytes: 'read()', any: `${TEMPORARY} write(data:bytes)` },
};
