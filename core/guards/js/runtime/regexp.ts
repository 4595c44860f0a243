import { isUncertain } from '../../unknown';
import type { Realm } from './realm';
import { JsArray, JsObject, objectOf, PROTOTYPES } from './values';

export class JsRegExp extends JsObject {
  lastIndex = 0;
  /** Set once `lastIndex` depends on uncertain text. */
  lostIndex: string | undefined;

  constructor(
    readonly pattern: string,
    readonly flags: string,
    /** Shared by all runs. Undefined where the pattern has holes. */
    readonly compiled: RegExp | undefined,
  ) {
    super(PROTOTYPES.regExp);
  }

  get remembersIndex(): boolean {
    return this.compiled ? this.compiled.global || this.compiled.sticky : /[gy]/.test(this.flags);
  }

  /** The uncertain text on which a match against `subject` depends, if any. */
  doubtAbout(subject: string): string | undefined {
    return this.compiled && !isUncertain(subject) ? this.lostIndex : this.pattern + subject;
  }

  /** Only for a subject that raises no doubt. */
  exec(realm: Realm, subject: string): RegExpExecArray | null {
    const compiled = this.compiled as RegExp;
    compiled.lastIndex = this.lastIndex;
    const match = realm.run.world.regexes.exec(compiled, realm.run.bounded(subject));
    if (this.remembersIndex) {
      realm.changes += 1;
      this.lastIndex = compiled.lastIndex;
    }
    return match;
  }

  /** Every match from `lastIndex` on with the `g` flag; without it, the first. */
  execAll(realm: Realm, subject: string): RegExpExecArray[] {
    const found: RegExpExecArray[] = [];
    for (let match = this.exec(realm, subject); match; match = this.exec(realm, subject)) {
      realm.run.step();
      found.push(match);
      if (!this.flags.includes('g')) break;
      const wide = /[uv]/.test(this.flags) && (subject.codePointAt(this.lastIndex) ?? 0) > 0xffff;
      if (match[0] === '') this.lastIndex += wide ? 2 : 1;
    }
    return found;
  }
}

export function matchArray(realm: Realm, match: RegExpExecArray): JsArray {
  if (match.indices) realm.run.unsupported('the regex flag `d`');
  const array = new JsArray([...match]);
  array.define('index', match.index);
  array.define('input', match.input);
  array.define('groups', match.groups && objectOf(match.groups));
  return array;
}
