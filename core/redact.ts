import { withEllipses } from './guards/unknown';
import type { Site } from './harness/site';
import { memoize, remembered } from './model/memo';
import { isPrivateSetting, SECRET, withoutFlagValues, withoutPrivateValues } from './private-values';
import { escapeRegex } from './syntax/regex/dialects';

const SECRET_NAME = String.raw`(?:pass(?:word|wd|phrase)|[_-]pass|[_-]pwd|secret|token|credentials?|(?:api|access|private|secret|auth|license)[_-]?key|_key|_auth|_pat|_dsn|authorization|cookie)(?:[_-]?(?:id|value|\d))?`;
/** A reference to a secret, a wildcard or a switch is not one. */
const NOT_A_SECRET = String.raw`(?![$*(<{[\`]|(?:true|false|null|none|undefined|deny|exclude)\b|(?:os|process)\.env|(?:Bearer|Basic|token) )`;
const VALUE = String.raw`(?:(\\?["'])${NOT_A_SECRET}(?:(?!\2)[^\n]){1,2000}\2|${NOT_A_SECRET}[^\s"'\`\\&;]{1,2000}?(?=(?::\*)?\)(?:[\`"',:.]|\s|$)|[\s"'\`\\&;]|$))`;

const PART_OF_A_NAME = String.raw`(?:pass|pwd|secret|token|credential|key|auth|_pat|_dsn|cookie)[\w-]{0,16}`;

/** The pattern for a value after `lead` is slow to compile and to run. Text without the hint cannot match it. */
function hinted(hint: string, lead: string): { readonly hint: RegExp; readonly pattern: RegExp } {
  return { hint: new RegExp(hint, 'i'), pattern: new RegExp(lead + VALUE, 'gim') };
}

/** Each pattern keeps its first group, and hides the value that follows. */
const NAMED_VALUES = [
  hinted(
    String.raw`${PART_OF_A_NAME}(?:\\?["']?[ \t]*=(?!"?[$(])|\\?["'][ \t]*:)`,
    String.raw`(${SECRET_NAME}(?:\\?["']?[ \t]*=[ \t]*(?![=~])|\\?["'][ \t]*:[ \t]*))`,
  ),
  hinted(`${PART_OF_A_NAME}:`, String.raw`((?:^[ \t]*[\w-]{0,60}|[\w-]{0,60}[_-])${SECRET_NAME}:[ \t]+|x-api-key:)`),
  hinted(String.raw`--[\w-]{0,45}${PART_OF_A_NAME}\s`, String.raw`(--[\w-]{0,30}${SECRET_NAME}[ \t]+(?!-))`),
  hinted('bearer|authorization: ', String.raw`(\b(?:Bearer|Authorization: (?:Basic|token))[ \t]+(?=\S{6}))`),
  hinted(
    ' -p| -u | --user ',
    String.raw`(\b(?:mysql\w*|sshpass)\b[^\n]{0,200}? -p ?(?!-)|\bcurl\b[^\n]{0,200}? (?:-u|--user) ["']?[^\s:]{1,100}:)`,
  ),
  hinted(
    'redis-cli| login |mongo|sqlcmd',
    String.raw`(\b(?:redis-cli\b[^\n"&;|]{0,200}? -a|(?:(?:docker|podman|registry|az|oc) login|mongo(?:sh|dump|restore)|sqlcmd) (?:[^\n"&;|]{0,200}? )?-p) (?!-))`,
  ),
  hinted('[?&-](?:key|auth|sig|signature)=', '([?&](?:key|auth|sig|(?:x-[a-z]+-)?signature)=)'),
];

/** Most text has none of the words that those patterns need. */
const MAY_NAME_A_SECRET =
  /pass|pwd|secret|token|credential|key|auth|_pat|_dsn|cookie|bearer|mysql|curl|redis-cli| login |mongo|sqlcmd|[?&-]sig/i;

const SHAPES: readonly (readonly [RegExp, string])[] = [
  // People leave `@` and `/` unescaped in a URL's password. Digits before a slash are a port.
  [
    /(?<=:\/\/[^\s/:@]{0,100}:)(?!\$)(?:[^\s/@]{1,200}(?:@[^\s/@"',]{1,100}){0,5}|(?!\d*\/)[\w+=/-]{1,200})(?=@)/g,
    SECRET,
  ],
  [/(?<=(?:hooks\.slack\.com\/services|discord(?:app)?\.com\/api\/webhooks)\/)[\w/-]+/g, SECRET],
  [
    /\b(?:gh[pousr]|github_pat|glpat|xox[abprs])[-_][\w-]{7,}|\b(?:AKIA|ASIA)[A-Z0-9]{16}\b|\bAIza[\w-]{30,}|\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g,
    SECRET,
  ],
  // After a slash, a few plain words are a folder's name.
  [/(?<![\w-])(?!(?<=\/)[a-z]+(?:[-_](?:[a-z]{1,12}|v?\d{1,2}))+(?![\w-]))[sp]k[-_][\w-]{7,}/g, SECRET],
  [/(?<![\w.+-])(?!git@)[\w.+-]{1,64}@(?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,24}\b/gi, '[redacted-email]'],
];

const PRIVATE_KEY = /(-----BEGIN [A-Z ]*PRIVATE KEY-----)((?:[\w+/=\s]|\\n){40,})/g;
const LONG_WORD = /[\w-]{24,}/g;

/** Random text has a long stretch of mixed letters and digits; a name such as `customer-billing-service-v2` has none. */
function looksRandom(word: string): boolean {
  return (
    word.split(/[-_]/).some((piece) => piece.length >= 16 && (piece.match(/[a-z]\d|\d[a-z]/gi)?.length ?? 0) >= 3) ||
    /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(word)
  );
}

function withoutSecrets(text: string): string {
  const keyless = withoutFlagValues(text).replace(
    PRIVATE_KEY,
    (_, header: string, body: string) => header + body.replace(/[^\r\n]+/g, SECRET),
  );
  const named = MAY_NAME_A_SECRET.test(keyless) ? NAMED_VALUES : [];
  const unnamed = named.reduce(
    (sofar, { hint, pattern }) => (hint.test(sofar) ? sofar.replace(pattern, `$1$2${SECRET}$2`) : sofar),
    keyless,
  );
  const unshaped = SHAPES.reduce((sofar, [pattern, mask]) => sofar.replace(pattern, mask), unnamed);
  return unshaped.replace(LONG_WORD, (word) => (looksRandom(word) ? '[redacted-token]' : word));
}

const LONGEST_REMEMBERED = 2000;

/** Most of a report's text is the same for every harness, so it is redacted once. */
const redactorFor = memoize((home): ((text: string) => string) => {
  const homePattern = new RegExp(`(?<![\\w.-])${escapeRegex(home)}(?![\\w.-])`, 'g');
  const work = (text: string): string => withoutSecrets(home === '/' ? text : text.replace(homePattern, '~'));
  const cached = memoize(work, 10_000);
  return (text) => (text.length > LONGEST_REMEMBERED ? work(text) : cached(text));
});

/** Hides the home folder, e-mail addresses and secrets. Lines stay where they are. */
export function redact(text: string, home: string): string {
  return redactorFor(home)(text);
}

/** As `redact`, for a whole file, in which a value's place can also give it away. */
export function redactFile(path: string, text: string, home: string): string {
  return redact(withoutPrivateValues(path, text), home);
}

const SECRET_KEY = new RegExp(`${SECRET_NAME}$`, 'i');

function holdsSecret(key: string, value: string): boolean {
  return (
    (MAY_NAME_A_SECRET.test(key) && SECRET_KEY.test(key) && !/^(?:true|false|deny|exclude|\$.*)$/.test(value)) ||
    isPrivateSetting(key, value)
  );
}

/**
 * A copy fit to show: files named as the user knows them, and every string redacted.
 * What stands under the keys in `ownWording` is the product's own text, and is not looked at.
 */
export function publish<T>(
  value: T,
  site: Pick<Site, 'home' | 'shown'>,
  ownWording: ReadonlySet<string> = new Set(),
): T {
  const hide = redactorFor(site.home);
  const shown = memoize((file) => hide(withEllipses(site.shown(file))));
  // A probe's result stands under its check and under its threat, and many of them share one step.
  const copies = new Map<object, unknown>();
  const copyObject = (item: object): unknown => {
    if (Array.isArray(item)) return item.map(copy);
    const fields: Record<string, unknown> = {};
    for (const key in item) {
      const field = (item as Record<string, unknown>)[key];
      fields[key] = ownWording.has(key)
        ? field
        : key === 'file' && typeof field === 'string'
          ? shown(field)
          : copy(field);
    }
    // A setting keeps its name apart from its value.
    if (typeof fields.key === 'string' && holdsSecret(fields.key, String(fields.value))) fields.value = SECRET;
    return fields;
  };
  const copy = (item: unknown): unknown => {
    if (typeof item === 'string') return hide(withEllipses(item));
    return typeof item === 'object' && item !== null ? remembered(copies, item, copyObject) : item;
  };
  return copy(value) as T;
}
