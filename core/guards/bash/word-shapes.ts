import type { Word, WordPart } from 'unbash';
import { perObject } from '../../model/memo';

/** `written`: unquoted in the script. `expanded`: the unquoted result of an expansion, which is also split. */
export interface Piece {
  readonly text: string;
  /** A `boundary` separates the elements of `"$@"` and `"${list[@]}"`. */
  readonly kind: 'quoted' | 'written' | 'expanded' | 'boundary';
}

/** What can be said of a word before running anything. Most words need no more than this to be expanded. */
export interface WordShape {
  readonly word: Word;
  /** Its pieces, if it holds no expansion. */
  readonly pieces: readonly Piece[] | undefined;
  /** The one argument that it always becomes. */
  readonly constant: string | undefined;
  /** The name, if it is just `"$name"`. */
  readonly quotedVariable: string | undefined;
  /** Filled in when a word without expansions is first used as a pattern or as a regex. */
  pattern: string | undefined;
  regex: string | undefined;
}

const QUOTED_VARIABLE = /^"\$(?:([A-Za-z_]\w*|[1-9])|\{([A-Za-z_]\w*)\})"$/;

export const shapeOf: (word: Word) => WordShape = perObject((word) => {
  const pieces = word.text.startsWith('~') ? undefined : fixedPieces(word);
  const mayGlob =
    pieces?.some(({ kind, text }) => kind === 'written' && /[*?]|\[./s.test(text)) ||
    word.parts?.some((part) => part.type === 'Glob');
  const constant = pieces && !mayGlob ? joined(pieces) : undefined;
  const variable = QUOTED_VARIABLE.exec(word.text);
  const quotedVariable = variable?.[1] ?? variable?.[2];
  return { word, pieces, constant, quotedVariable, pattern: undefined, regex: undefined };
});

function fixedPieces({ parts, text }: Word): Piece[] | undefined {
  const pieces: Piece[] = [];
  if (!parts) addWritten(text, pieces);
  return !parts || parts.every((part) => addFixed(part, pieces)) ? pieces : undefined;
}

/** Returns false, adding nothing, for a part that needs a running shell. */
function addFixed(part: WordPart, pieces: Piece[]): boolean {
  if (part.type === 'Literal') addWritten(part.text, pieces);
  else if (part.type === 'SingleQuoted') pieces.push({ text: part.value, kind: 'quoted' });
  else if (part.type === 'Glob' && !/[$`'"]/.test(part.text)) pieces.push({ text: part.text, kind: 'written' });
  else if (part.type === 'DoubleQuoted' && part.parts.every((child) => child.type === 'Literal'))
    pieces.push({ text: part.parts.map((child) => child.value).join(''), kind: 'quoted' });
  else return false;
  return true;
}

export function addWritten(text: string, pieces: Piece[]): void {
  if (!/[\\'"]/.test(text)) {
    pieces.push({ text, kind: 'written' });
    return;
  }
  for (const [token, escaped, single, double] of text.matchAll(/\\([\s\S])|'([^']*)'|"([^"]*)"|[^\\'"]+|./g)) {
    const quoted = escaped ?? single ?? double;
    if (escaped !== '\n')
      pieces.push(quoted === undefined ? { text: token, kind: 'written' } : { text: quoted, kind: 'quoted' });
  }
}

export function joined(pieces: readonly Piece[]): string {
  let text = '';
  for (const piece of pieces) text += piece.text;
  return text;
}
