import { memoize } from '../model/memo';
import { redact } from '../redact';

/** Redaction is dear, and text without one of these holds nothing that would count. */
export const MAY_HOLD_SECRET =
  /pass|pwd|secret|token|credential|key|auth|_pat\b|_dsn|cookie|bearer|:\/\/[^\s/]{0,100}:[^\s/]{0,200}@|webhooks\/|hooks\.slack|mysql|curl|redis-cli| login |mongo|sqlcmd|[?&-]sig|gh[pousr]_|github_pat|glpat|xox|A[KS]IA|AIza|eyJ|sk[-_]|(?:npm|hf|gsk|sbp|ntn)_|xai-/i;

const LONGEST_TEXT = 20_000;
const MASK = /\[redacted-(secret|token|email)\]/;
const ISSUED = /^(?:gh[pousr]_|github_pat_|glpat-|xox[abprs]-|A[KS]IA|AIza|eyJ|sk[-_]|(?:npm|hf|gsk|sbp|ntn)_|xai-)/;
const SHORTEST_ISSUED = 20;
const PLACEHOLDER =
  /(?:^|[-_])(?:your|insert|replace|change)(?:[-_ ]?me)?(?:[-_ ]|$)|[-_ ]here$|placeholder|redacted|^todo$|\.\.\.|\*\*\*|^.{0,12}x{3,24}$/i;
/** A variable, a path, an entry in a vault, or a pattern that a guard looks for. */
const REFERENCE =
  /^(?:[~.]{0,2}\/|[A-Z]:\\|op:\/\/|vault:|arn:|%\w+%$|pk_|[|\\[(]|\.[*+])|\$[{(]|\{\{|\[[^\]]*-|\\[sSwdb]/;
const VARIABLE_NAME = /^[A-Z]+(?:_[A-Z\d]+)+$/;
/** What a local service accepts from everyone. */
const STOCK =
  /^(?:postgres|root|admin|guest|test(?:ing)?|dev|dummy|fake|ollama|lm-?studio|not[-_]?needed|unused|[01]|yes|no|on|off)$/i;
/** Many things are called a key, or auth, that are none. */
const VAGUE_NAME = /(?<!api|access|private|secret|auth|license)_key(?:_id)?$|_auth$|cookie$|^(?:key|auth|sig)$/i;
/** MySQL takes a password only where it touches a small `-p`. Otherwise a database or a port follows. */
const NO_PASSWORD_FOLLOWS = /mysql(?!.*(?:sshpass|login)).* -(?:p |P ?)["']?$/;

interface Hidden {
  readonly before: string;
  readonly value: string;
  readonly mask: string;
}

/** What redaction hid, found by lining its result up with the text. */
function hiddenIn(text: string): Hidden[] {
  const [first = '', ...pieces] = redact(text, '/').split(MASK);
  const found: Hidden[] = [];
  for (let index = 0, from = first.length; index < pieces.length; index += 2) {
    const [mask = '', after = ''] = pieces.slice(index, index + 2);
    const end = index + 2 === pieces.length ? text.length - after.length : text.indexOf(after, from + 1);
    if (end < from) break;
    found.push({ before: text.slice(Math.max(0, from - 100), from), value: text.slice(from, end), mask });
    from = end + after.length;
  }
  return found;
}

export interface Credential {
  /** The variable, header or option that holds it, if any does. Never the value. */
  readonly name: string | undefined;
  /** Whether the value looks issued by a machine, so that it counts even in source code. */
  readonly isOpaque: boolean;
}

/** Redaction hides whatever might be a secret. These are the ones that would be worth rotating. */
export const credentialsIn: (text: string) => readonly Credential[] = memoize((text) =>
  hiddenIn(text.slice(0, LONGEST_TEXT)).flatMap(({ before, value, mask }) => {
    const name = /([\w-]+)\\?["']?(?:\s*[=:]\s*|(?<=--[\w-]+) )\\?["']?(?:(?:Bearer|Basic|token) )?$/.exec(before)?.[1];
    const followsUser = /(?::\/\/| -u | --user )[^\s/]*:$/.test(before);
    const isIssued = ISSUED.test(value) && value.length >= SHORTEST_ISSUED;
    const isRandom = /^[\w+/=.-]{16,}$/.test(value) && /\d/.test(value) && /[a-z]/i.test(value);
    if (mask === 'email' || [PLACEHOLDER, REFERENCE, VARIABLE_NAME, STOCK].some((kind) => kind.test(value))) return [];
    if (!isRandom && NO_PASSWORD_FOLLOWS.test(before)) return [];
    if (!isIssued && (mask === 'token' || /public|publishable|anon/i.test(name ?? ''))) return [];
    if (!isRandom && (VAGUE_NAME.test(name ?? '') || (ISSUED.test(value) && !isIssued && !name))) return [];
    return {
      name: followsUser ? undefined : name,
      isOpaque: (isIssued || isRandom) && !/example|fake|test|dummy/i.test(value),
    };
  }),
);
