type Language = 'python' | 'javascript' | 'shell';

/** Past this a line is data or a bundle, and a signature's `.*` would join things that have nothing in common. */
const LONGEST_LINE = 1000;

/** What is never closed runs to the end, so that no text is searched twice. */
const upTo = (closing: string): string => `[^]*?(?:${closing}|(?![^]))`;

const QUOTED = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`;
const LONG_STRING = `"""${upTo('"""')}|'''${upTo("'''")}`;
const DOCSTRING = String.raw`^[ \t]*[rRuU]?(?:${LONG_STRING})`;
const SHORT_DOCSTRING = String.raw`(?=["'])(?<=^[ \t]*(?:def|class) .*:[ \t]*\n[ \t]*)(?:${QUOTED})`;
const JS_REGEX = String.raw`(?<=[=(,:[!&|?;{][ \t]{0,20})/(?:\[(?:[^\]\\\n]|\\.)*\]|[^/[\\\n]|\\.)+/`;
const JS_TEMPLATE = `\`${upTo('(?<!\\\\)`')}`;
const SHELL_BLOCK = String.raw`^[ \t]*:[ \t]+(?:'${upTo("'")}|<<-?[ "']*(\w+)${upTo('^\\t*\\2$')})`;

/** Matches prose, as the first group, and the text in which a comment's mark means nothing. */
function tokens(prose: readonly string[], literals: readonly string[]): RegExp {
  return new RegExp(`(${prose.join('|')})|${literals.join('|')}`, 'gm');
}

const TOKENS: Readonly<Record<Language, RegExp>> = {
  python: tokens([DOCSTRING, SHORT_DOCSTRING, '#.*'], [LONG_STRING, QUOTED]),
  javascript: tokens(['//.*', `/\\*${upTo('\\*/')}`], [QUOTED, JS_TEMPLATE, JS_REGEX]),
  // A shell script may hold a program in another language.
  shell: tokens(
    [DOCSTRING, SHELL_BLOCK, `^=begin${upTo('^=end')}`, String.raw`(?<![^\s;&|(])(?:#|// ).*`],
    [LONG_STRING, String.raw`\\.`, "'[^'\\n]*'", QUOTED],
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
    .split(/\r?\n/)
    .map((line) => (line.length > LONGEST_LINE ? '' : line))
    .join('\n')
    .replace(TOKENS[languageOf(file, text)], (token, prose?: string) => (prose ? token.replace(/.+/g, '') : token))
    .split('\n')
    .map((line) => (/^\s*(?:#|\/\/)/.test(line) ? '' : line));
}
