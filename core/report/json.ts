const SCORE_LINE = /(?:score|overall)": \d(?=,?$)(?<=^\s*"(?:\w*_)?(?:score|overall)": \d)/gm;

/** JSON as saved reports have it: ASCII only, and whole scores written as `0.0` and `1.0`. */
export function toJson(value: unknown, indent: 0 | 2 = 2): string {
  return JSON.stringify(value, null, indent)
    .replace(/[\u007f-\uffff]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`)
    .replace(SCORE_LINE, '$&.0');
}
