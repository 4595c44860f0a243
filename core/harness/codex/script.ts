import { wordSet } from '../../model/words';
import { commandLine } from '../shell/command-line';
import type { ShellWord } from '../shell/words';
import { inlineScript, innermost, programOf } from '../shell/wrappers';

const MAX_SCRIPT_DEPTH = 8;
const TOKEN = /[ \t]+|&&|\|\||[;|\n]|(?:[^\s'"\\~#^{}[\]&!*?$`()<>;|]|'[^']*'|"[^"\\$`]*")+/y;
const KEYWORDS = wordSet(`if then elif else fi for while until do done case esac select function time coproc
  export declare local readonly typeset unset`);

/** The commands of a script that is only literal words joined by `&&`, `||`, `;`, `|` or newlines; else undefined. */
export function splitScript(script: string): string[][] | undefined {
  const commands: string[][] = [];
  let current: string[] | undefined;
  let needsCommand = true;
  for (TOKEN.lastIndex = 0; TOKEN.lastIndex < script.length; ) {
    const token = TOKEN.exec(script)?.[0];
    if (token === undefined) return undefined;
    if (/^[ \t]/.test(token) || (token === '\n' && !current)) continue;
    if (/^[&|;\n]/.test(token)) {
      if (!current) return undefined;
      current = undefined;
      needsCommand = token !== ';' && token !== '\n';
    } else if (current) current.push(token.replace(/'([^']*)'|"([^"]*)"/g, '$1$2'));
    else if (KEYWORDS.has(token) || /^\w+\+?=|['"]/.test(token)) return undefined;
    else {
      current = [token];
      commands.push(current);
      needsCommand = false;
    }
  }
  return needsCommand ? undefined : commands;
}

/** The built-in check: `rm -f`, seen through `sudo` without options, `env`, `bash -c` and substitutions. */
export function forcesRemoval(script: string, depth = 0): boolean {
  return commandLine(script).commands.some((command) => {
    const words = innermost(command.words, isSeenThrough);
    const inner = programOf(words) === 'eval' ? undefined : inlineScript(words);
    if (inner !== undefined) return depth < MAX_SCRIPT_DEPTH && forcesRemoval(inner, depth + 1);
    const texts = words.map((word) => word.text);
    const options = texts.includes('--') ? texts.slice(0, texts.indexOf('--')) : texts;
    return programOf(words) === 'rm' && options.some((option) => /^(--force$|-[a-zA-Z]*f)/.test(option));
  });
}

function isSeenThrough(wrapper: readonly ShellWord[], inner: readonly ShellWord[]): boolean {
  const program = programOf(wrapper);
  return program === 'env' || (program === 'sudo' && inner.length === wrapper.length - 1);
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
