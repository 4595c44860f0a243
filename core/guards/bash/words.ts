import type { HereDoc, Word, WordPart } from 'unbash';
import { escapeRegex } from '../../syntax/regex/dialects';
import { escapeGlob, hasGlob } from '../../syntax/regex/glob';
import { hasWildHole, isUncertain } from '../unknown';
import { arithmetic } from './arithmetic';
import { substitute, substituteProcess } from './execute';
import { expandParameter, simpleParameter } from './parameters';
import type { Shell } from './shell';
import { scalarOf } from './variables';

/** `written`: unquoted in the script. `expanded`: the unquoted result of an expansion, which is also split. */
export interface Piece {
  readonly text: string;
  readonly kind: 'quoted' | 'written' | 'expanded' | 'boundary';
}

/** Separates the elements of `"$@"` and `"${list[@]}"`. */
export const BOUNDARY: Piece = { text: ' ', kind: 'boundary' };

const SPECIAL_IN_PLAIN_WORD = /[\\'"~]/;

/** A word where no splitting happens: an assignment's value, the subject of `case`. */
export function expandText(shell: Shell, word: Word): string {
  const { parts } = word;
  if (!parts) return word.text.startsWith('~') ? joined(piecesOf(shell, word)) : word.value;
  const [only] = parts;
  if (parts.length === 1 && only?.type === 'SingleQuoted') return only.value;
  return shell.run.bounded(joined(piecesOf(shell, word)));
}

export function expandPattern(shell: Shell, word: Word): string {
  return piecesOf(shell, word).reduce(
    (pattern, { text, kind }) => pattern + (kind === 'quoted' ? escapeGlob(text) : text),
    '',
  );
}

/** The right side of `=~`, where quoted text is literal. */
export function expandRegex(shell: Shell, word: Word): string {
  return piecesOf(shell, word).reduce(
    (pattern, { text, kind }) => pattern + (kind === 'quoted' ? escapeRegex(text) : text),
    '',
  );
}

export function expandHereDocument(shell: Shell, { body, delimiter, operator }: HereDoc): string {
  const trim = (text: string): string => (operator === '<<-' ? text.replace(/^\t+/gm, '') : text);
  if (delimiter?.quoted) return trim(body.text);
  if (!body.parts) return trim(body.text.replace(/\\([$`\\])|\\\n/g, '$1'));
  const pieces: Piece[] = [];
  for (const part of body.parts) addPart(shell, part, true, pieces);
  return trim(joined(pieces));
}

/** Appends the arguments that a word becomes, after splitting and globbing. */
export function expandFields(shell: Shell, word: Word, fields: string[]): void {
  const { parts } = word;
  if (!parts && !word.text.startsWith('~')) {
    fields.push(word.value);
    return;
  }
  const braces = parts?.findIndex((part) => part.type === 'BraceExpansion') ?? -1;
  if (!parts || braces < 0) {
    splitFields(shell, piecesOf(shell, word), fields);
    return;
  }
  for (const text of braceAlternatives(shell, parts[braces]?.text ?? '')) {
    const literal: WordPart = { type: 'Literal', pos: word.pos, end: word.end, text, value: text };
    expandFields(
      shell,
      {
        type: 'Word',
        pos: word.pos,
        end: word.end,
        text: word.text,
        value: word.value,
        parts: parts.with(braces, literal),
      },
      fields,
    );
  }
}

function braceAlternatives(shell: Shell, text: string): string[] {
  shell.needsBash('Brace expansion');
  shell.run.step();
  const [, from, to] = /^\{(\d{1,4})\.\.(\d{1,4})\}$/.exec(text)?.map(Number) ?? [];
  if (from !== undefined && to !== undefined && from <= to)
    return Array.from({ length: to - from + 1 }, (_, index) => `${from + index}`);
  return /^\{[\w.,/-]*,[\w.,/-]*\}$/.test(text)
    ? text.slice(1, -1).split(',')
    : shell.run.unsupported(`the expansion ${text}`);
}

export function joined(pieces: readonly Piece[]): string {
  let text = '';
  for (const piece of pieces) text += piece.text;
  return text;
}

export function piecesOf(shell: Shell, word: Word): Piece[] {
  const pieces: Piece[] = [];
  const { parts } = word;
  if (parts) for (const part of parts) addPart(shell, part, false, pieces);
  else addWritten(word.text, pieces);
  const [first] = pieces;
  if (word.text.startsWith('~') && first && /^~(\/|$)/.test(first.text)) {
    pieces.splice(
      0,
      1,
      { text: scalarOf(shell.variables.get('HOME')) ?? '', kind: 'quoted' },
      { ...first, text: first.text.slice(1) },
    );
  }
  return pieces;
}

function addWritten(text: string, pieces: Piece[]): void {
  if (!SPECIAL_IN_PLAIN_WORD.test(text)) {
    pieces.push({ text, kind: 'written' });
    return;
  }
  for (const [token, escaped, single, double] of text.matchAll(/\\([\s\S])|'([^']*)'|"([^"]*)"|[^\\'"]+|./g)) {
    const quoted = escaped ?? single ?? double;
    if (escaped !== '\n')
      pieces.push(quoted === undefined ? { text: token, kind: 'written' } : { text: quoted, kind: 'quoted' });
  }
}

function addPart(shell: Shell, part: WordPart, quoted: boolean, pieces: Piece[]): void {
  const kind = quoted ? 'quoted' : 'expanded';
  switch (part.type) {
    case 'Literal':
      if (quoted) pieces.push({ text: part.value, kind: 'quoted' });
      else addWritten(part.text, pieces);
      return;
    case 'AnsiCQuoted':
      shell.needsBash("`$'...'`");
      pieces.push({ text: part.value, kind: 'quoted' });
      return;
    case 'SingleQuoted':
      pieces.push({ text: part.value, kind: 'quoted' });
      return;
    case 'DoubleQuoted':
    case 'LocaleString':
      if (part.parts.length === 0) pieces.push({ text: '', kind: 'quoted' });
      for (const child of part.parts) addPart(shell, child, true, pieces);
      return;
    case 'SimpleExpansion':
      simpleParameter(shell, part.text.slice(1), quoted, pieces);
      return;
    case 'ParameterExpansion':
      expandParameter(shell, part, quoted, pieces);
      return;
    case 'CommandExpansion':
      pieces.push({ text: substitute(shell, part.script, part.pos), kind });
      return;
    case 'ArithmeticExpansion':
      pieces.push({ text: `${arithmetic(shell, part.expression)}`, kind });
      return;
    case 'ProcessSubstitution':
      if (part.operator === '>') shell.run.unsupported('`>(...)`');
      pieces.push({ text: substituteProcess(shell, part.script, part.pos), kind: 'quoted' });
      return;
    default:
      if (part.parts?.some((child) => child.type !== 'Literal' && child.type !== 'Glob'))
        addCompositePattern(shell, part, pieces);
      else pieces.push({ text: part.text, kind: 'written' });
  }
}

/** A bracket or extended glob with quotes or expansions inside. */
function addCompositePattern(
  shell: Shell,
  part: WordPart & { readonly parts?: readonly WordPart[] },
  pieces: Piece[],
): void {
  pieces.push({ text: part.text.slice(0, part.type === 'ExtendedGlob' ? 2 : 1), kind: 'written' });
  for (const child of part.parts ?? []) addPart(shell, child, false, pieces);
  pieces.push({ text: part.text.slice(-1), kind: 'written' });
}

export function fieldSeparators(shell: Shell): string {
  return scalarOf(shell.variables.get('IFS')) ?? ' \t\n';
}

/** Splits at the separators: a run of blanks counts once, any other separator each time. */
export function splitAtSeparators(text: string, separators: string): string[] {
  if (separators === '') return [text];
  if (separators === ' \t\n') return text.split(/[ \t\n]+/);
  return text.split(separatorPattern(separators));
}

export function separatorPattern(separators: string): RegExp {
  const set = (characters: string): string => `[${characters.replace(/[\\\]^-]/g, '\\$&')}]`;
  const blanks = set(separators.replace(/[^ \t\n]/g, ''));
  return new RegExp(`${blanks}*${set(separators.replace(/[ \t\n]/g, ''))}${blanks}*|${blanks}+`);
}

function splitFields(shell: Shell, pieces: readonly Piece[], fields: string[]): void {
  const [only] = pieces;
  if (pieces.length === 1 && only?.kind === 'quoted') {
    fields.push(only.text);
    return;
  }
  let field: Piece[] = [];
  const finish = (): void => {
    if (field.length > 0) fields.push(...globbed(shell, field));
    field = [];
  };
  for (const piece of pieces) {
    if (piece.kind === 'boundary') finish();
    else if (piece.kind !== 'expanded') field.push(piece);
    else {
      const separators = fieldSeparators(shell);
      const words = splitAtSeparators(piece.text, separators);
      shell.run.step(words.length / 10);
      words.forEach((text, index) => {
        if (index > 0) finish();
        const keepsEmpty = index < words.length - 1 && (index > 0 || !/^[ \t\n]/.test(piece.text));
        if (text !== '' || keepsEmpty) field.push({ text, kind: hasWildHole(text) ? 'quoted' : 'written' });
      });
    }
  }
  finish();
}

function globbed(shell: Shell, field: readonly Piece[]): string[] {
  const text = shell.run.bounded(joined(field));
  if (shell.options.has('noglob') || !field.some((piece) => piece.kind === 'written' && hasGlob(piece.text)))
    return [text];
  // Words of a JSON payload that is echoed unquoted hold brackets, and match no file.
  if (/["{}]/.test(text)) return [text];
  const pattern = joined(
    field.map((piece) => (piece.kind === 'quoted' ? { ...piece, text: piece.text.replace(/[*?[]/g, '[$&]') } : piece)),
  );
  const found = isUncertain(text) ? undefined : shell.run.disk.glob(shell.cwd, pattern);
  if (!found) return [text.replace(/\*|$/, () => shell.run.unknown('the files that a glob finds', text))];
  return found.length > 0 || shell.options.has('nullglob') ? found : [text];
}
