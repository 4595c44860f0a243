export const SECRET = '[redacted-secret]';
const SHORTEST_PRIVATE = 8;

/** `["--api-key", "…"]`: the flag and its value are separate strings, perhaps on separate lines. */
const AFTER_FLAG =
  /(["']--?[\w-]{0,30}(?:key|token|secret|pass(?:word)?|auth)["']\s{0,200},\s{0,200})(["'])(?![-$])(?:(?!\2)[^\n]){1,2000}\2/gi;

/** A password among the words of a Codex rule: `["mysql", "-p…"]`, `["sshpass", "-p", "…"]`, `["curl", "-u", "me:…"]`. */
const AMONG_WORDS =
  /(["']mysql\w*["'],[^\]]{0,200}?["']-p|["']sshpass["'],\s?["']-p["'],\s?["']|["']curl["'],[^\]]{0,200}?["'](?:-u|--user)["'],\s?["'][^\s:"']{1,100}:)(?![$[])[^"'\n\\]{1,2000}/g;

const TOML_NAMES = '(?:env|set|(?:http_)?headers|query_params)';
const INLINE_TABLE = String.raw`\{(?:"(?:[^"\\\n]|\\.){0,4000}"|[^{}"]){0,20000}`;
/** Tables that hand values to a server. They often hold credentials, whatever those are called. */
const PRIVATE_TABLES: readonly (readonly [file: RegExp, table: RegExp])[] = [
  [/\.json$/, new RegExp(String.raw`"headers"\s*:\s*${INLINE_TABLE}`, 'g')],
  [/(?:\.mcp|plugin)\.json$/, new RegExp(String.raw`"env"\s*:\s*${INLINE_TABLE}`, 'g')],
  [/\.toml$/, new RegExp(String.raw`\b${TOML_NAMES}[ \t]*=[ \t]*${INLINE_TABLE}`, 'g')],
  [
    /\.toml$/,
    new RegExp(
      String.raw`(?<![\w-])${TOML_NAMES}(?:\][^\n]*(?:\n(?![ \t]*\[)[^\n]*){0,1000}|\.[\w-]+[ \t]*=[^\n]*)`,
      'g',
    ),
  ],
];
const ASSIGNED_STRING = /([:=][ \t]*)("(?:[^"\\\n]|\\.){0,4000}"|'[^'\n]{0,4000}')/g;
/** A path, or a value that refers to a variable. */
const HARMLESS = /^.(?:[/~.]|.*\$\{)/;

const PRIVATE_KEY_PATH = new RegExp(String.raw`\.${TOML_NAMES}(?:\.|$)`);

/** Whether a setting lies in one of those tables, and could be a credential. */
export function isPrivateSetting(key: string, value: string): boolean {
  return PRIVATE_KEY_PATH.test(key) && value.length >= SHORTEST_PRIVATE && !HARMLESS.test(`"${value}`);
}

export function withoutFlagValues(text: string): string {
  if (!/["']-/.test(text)) return text;
  return text.replace(AFTER_FLAG, `$1$2${SECRET}$2`).replace(AMONG_WORDS, `$1${SECRET}`);
}

/** Hides the secrets that only their place in a file gives away. Lines stay where they are. */
export function withoutPrivateValues(path: string, text: string): string {
  const masked = (table: string): string =>
    table.replace(ASSIGNED_STRING, (whole, lead: string, value: string) =>
      value.length - 2 < SHORTEST_PRIVATE || HARMLESS.test(value) ? whole : `${lead}"${SECRET}"`,
    );
  return PRIVATE_TABLES.reduce(
    (sofar, [file, table]) => (file.test(path) ? sofar.replace(table, masked) : sofar),
    text,
  );
}
