type Language = 'python' | 'javascript' | 'shell';

const QUOTED = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`;
const LONG_STRING = `"""[^]*?"""|'''[^]*?'''`;
const JS_REGEX = String.raw`(?<=[=(,:[!&|?;{][ \t]{0,20})\/(?![*/])(?:\[(?:[^\]\\\n]|\\.)*\]|[^/[\\\n]|\\.)+\/`;
/** Python's docstrings, and those of a Python program inside a shell script. */
const DOCSTRING = String.raw`^[ \t]*[rRuU]?(?:${LONG_STRING})[ \t]*$`;
const BARE_STRING = String.raw`(?<=^[ \t]*(?:def|class) [^\n]*:[ \t]*\n[ \t]*)(?:${QUOTED})`;

/** The first group is prose. The other branches step over text in which a comment's mark means nothing. */
const TOKENS: Readonly<Record<Language, RegExp>> = {
  python: new RegExp(`(${DOCSTRING}|(?=["'])(?!"""|''')${BARE_STRING}|#.*)|${LONG_STRING}|${QUOTED}`, 'gm'),
  javascript: new RegExp(String.raw`(\/\/.*|\/\*[^]*?\*\/)|${QUOTED}|\`(?:[^\`\\]|\\[^])*\`|${JS_REGEX}`, 'gm'),
  shell: new RegExp(
    String.raw`(${DOCSTRING}|^=begin[^]*?^=end|^[ \t]*:[ \t]+(?:'[^']*'|<<-?\W*(\w+)[^]*?^\t*\2$)|(?<![^\s;&|(])(?:#|\/\/ ).*)|\\.|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'`,
    'gm',
  ),
};

function languageOf(file: string, text: string): Language {
  const interpreter = /^#!.*/.exec(text)?.[0] ?? '';
  if (file.endsWith('.py') || /python|\buv\b/.test(interpreter)) return 'python';
  return /\.(?:[cm]?[jt]s|go|rs)$/.test(file) || /\b(?:node|bun|deno|tsx)\b/.test(interpreter) ? 'javascript' : 'shell';
}

/**
 * A script's lines without their comments and docstrings. It goes by pattern, since these are the scripts that we
 * could not follow, in any language. What is neither Python nor like JavaScript is taken to comment as the shell does.
 */
export function codeLines(file: string, text: string): string[] {
  return text
    .replaceAll('\r\n', '\n')
    .replace(TOKENS[languageOf(file, text)], (token, prose?: string) => (prose ? token.replace(/.+/g, '') : token))
    .split('\n')
    .map((line) => (/^\s*(?:#|\/\/)/.test(line) ? '' : line));
}
