import { wordSet } from '../../model/words';

/** A bare part may not start with `=`, and within double quotes a backslash must escape nothing. */
const PART = /(?!=)[^ \t\r\n'"\\~#^{}[\]&*?$`()<>;|]+|'[^']*'|"(?:[^"\\$`]|\\[^"\\$`\n])*"/g;
const BLANK = /(?:[ \t\r]|\\\n(?=[ \t])|(?<=[ \t])\\\n)+/;
const TOKEN = new RegExp(String.raw`(${BLANK.source})|&&|\|\||[;|\n]|(?:${PART.source})+`, 'y');
const KEYWORDS = wordSet(`if then elif else fi for while until do done case esac select function
  export declare local readonly typeset unset`);

/** The commands of a script that is only literal words joined by `&&`, `||`, `;`, `|` or newlines; else undefined. */
export function splitScript(script: string): string[][] | undefined {
  const commands: string[][] = [];
  let current: string[] | undefined;
  let needsCommand = true;
  for (TOKEN.lastIndex = 0; TOKEN.lastIndex < script.length; ) {
    const [token, blank] = TOKEN.exec(script) ?? [];
    if (token === undefined) return undefined;
    if (blank || (token === '\n' && !current)) continue;
    if (/^[&|;\n]/.test(token)) {
      if (!current) return undefined;
      current = undefined;
      needsCommand = token !== ';' && token !== '\n';
    } else if (current) current.push(unquoted(token));
    else if (KEYWORDS.has(token) || /^\w+\+?=|^!$|['"]/.test(token)) return undefined;
    else {
      current = [token];
      commands.push(current);
      needsCommand = false;
    }
  }
  return needsCommand ? undefined : commands;
}

/** What a word stands for, if Codex can tell without a shell. */
export function plainWord(raw: string): string | undefined {
  return raw.replace(PART, '') === '' ? unquoted(raw) : undefined;
}

function unquoted(word: string): string {
  return word.replace(/'([^']*)'|"([^"]*)"/g, '$1$2');
}

const READING_PROGRAMS = wordSet(`base64 cat cd cut echo expr false grep head id ls nl paste pwd rev rg seq stat tail tr
  true uname uniq wc which whoami`);

/** What the `untrusted` policy of older releases ran without asking. */
export function onlyReads([program = '', verb = '']: readonly string[]): boolean {
  return READING_PROGRAMS.has(program) || (program === 'git' && /^(status|log|diff|show)$/.test(verb));
}

export function asScript(argv: readonly string[]): string {
  return argv.map((word) => (/^[\w./:=@+,-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`)).join(' ');
}
