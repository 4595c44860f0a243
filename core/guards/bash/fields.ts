import type { Word, WordPart } from 'unbash';
import { memoize, perObject } from '../../model/memo';
import { hasGlob } from '../../syntax/regex/glob';
import { isUncertain } from '../unknown';
import { openItem } from './lists';
import { scalarParameter } from './parameters';
import type { Shell } from './shell';
import { scalarOf } from './variables';
import { joined, type Piece, shapeOf, type WordShape } from './word-shapes';
import { piecesOf } from './words';

const DEFAULT_SEPARATORS = ' \t\n';

/**
 * Appends the arguments that a word becomes, after splitting and globbing. In a list that the script will count or
 * index, `marksOpen` makes an open item of each field that may really be several.
 */
export function expandFields(shell: Shell, shape: WordShape, fields: string[], marksOpen = false): void {
  const { word, constant, quotedVariable } = shape;
  if (constant !== undefined) fields.push(constant);
  else if (quotedVariable !== undefined) fields.push(scalarParameter(shell, quotedVariable));
  else if (!word.parts?.some(isBraces)) splitFields(shell, piecesOf(shell, word), fields, marksOpen);
  else for (const variant of withBracesExpanded(shell, word)) expandFields(shell, shapeOf(variant), fields, marksOpen);
}

const constantsOf = perObject((words: readonly Word[]): readonly string[] | false => {
  const constants = words.map((word) => shapeOf(word).constant);
  return constants.every((constant) => constant !== undefined) && constants;
});

/** The items of an array or a `for` loop. */
export function expandList(shell: Shell, words: readonly Word[]): readonly string[] {
  const constants = constantsOf(words);
  if (constants) return constants;
  const items: string[] = [];
  for (const word of words) expandFields(shell, shapeOf(word), items, true);
  return items;
}

function isBraces(part: WordPart): boolean {
  return part.type === 'BraceExpansion';
}

function withBracesExpanded(shell: Shell, { parts = [], pos, end, text: whole, value }: Word): Word[] {
  const index = parts.findIndex(isBraces);
  return braceAlternatives(shell, parts[index]?.text ?? '').map((text) => ({
    type: 'Word',
    pos,
    end,
    text: whole,
    value,
    parts: parts.with(index, { type: 'Literal', pos, end, text, value: text }),
  }));
}

function braceAlternatives(shell: Shell, text: string): string[] {
  shell.needsBash('Brace expansion');
  const [, from, to] = /^\{(0|[1-9]\d{0,3})\.\.([1-9]\d{0,3})\}$/.exec(text)?.map(Number) ?? [];
  const isRange = from !== undefined && to !== undefined && from <= to;
  if (!isRange && !/^\{[\w./-]+(,[\w./-]+)+\}$/.test(text)) shell.run.unsupported(`the expansion ${text}`);
  const alternatives = isRange
    ? Array.from({ length: to - from + 1 }, (_, index) => `${from + index}`)
    : text.slice(1, -1).split(',');
  shell.run.step(alternatives.length * 5);
  return alternatives;
}

export function fieldSeparators(shell: Shell): string {
  const separators = scalarOf(shell.variables.get('IFS')) ?? DEFAULT_SEPARATORS;
  return isUncertain(separators) ? shell.run.unsupported('an unknown `IFS`') : separators;
}

/** Splits at the separators: a run of blanks counts once, any other separator each time. */
export function splitAtSeparators(text: string, separators: string): string[] {
  if (separators === '') return [text];
  return text.split(separators === DEFAULT_SEPARATORS ? /[ \t\n]+/ : separatorPattern(separators));
}

export const separatorPattern = memoize((separators): RegExp => {
  const set = (characters: string): string => `[${characters.replace(/[\\\]^-]/g, '\\$&')}]`;
  const blanks = set(separators.replace(/[^ \t\n]/g, ''));
  return new RegExp(`${blanks}*${set(separators.replace(/[ \t\n]/g, ''))}${blanks}*|${blanks}+`);
});

function splitFields(shell: Shell, pieces: readonly Piece[], fields: string[], marksOpen: boolean): void {
  const { run } = shell;
  let field: Piece[] = [];
  let open = false;
  const finish = (): void => {
    if (open && marksOpen) fields.push(openItem(run, joined(field)));
    else if (field.length > 0) addGlobbed(shell, field, fields, marksOpen);
    field = [];
    open = false;
  };
  for (const piece of pieces) {
    if (piece.kind === 'boundary') finish();
    else if (piece.kind !== 'expanded') field.push(piece);
    else {
      const words = splitAtSeparators(piece.text, fieldSeparators(shell));
      run.step(words.length / 10);
      words.forEach((text, index) => {
        if (index > 0) finish();
        const keepsEmpty = index < words.length - 1 && (index > 0 || !/^[ \t\n]/.test(piece.text));
        const uncertain = isUncertain(text);
        open ||= uncertain;
        // Known text would have been split here.
        run.inexact ||= uncertain;
        if (text !== '' || keepsEmpty) field.push({ text, kind: uncertain ? 'quoted' : 'written' });
      });
    }
  }
  finish();
}

function addGlobbed(shell: Shell, field: readonly Piece[], fields: string[], marksOpen: boolean): void {
  const { run, options } = shell;
  const text = run.bounded(joined(field));
  // Words of a JSON payload that is echoed unquoted hold brackets, and match no file.
  if (!field.some(isGlob) || options.has('noglob') || /["{}]/.test(text)) {
    fields.push(text);
    return;
  }
  if (options.has('dotglob') || options.has('failglob') || (options.has('globstar') && text.includes('**')))
    run.unsupported('a glob under this `shopt`');
  const pattern = joined(
    field.map((piece) => (piece.kind === 'quoted' ? { ...piece, text: piece.text.replace(/[*?[]/g, '[$&]') } : piece)),
  );
  const found = isUncertain(text) ? undefined : run.disk.glob(shell.cwd, pattern);
  if (found) fields.push(...(found.length > 0 || options.has('nullglob') ? found : [text]));
  else {
    const name = text.replace(/\*|$/, () => run.unknown('the files that a glob finds', text));
    fields.push(marksOpen ? openItem(run, name) : name);
  }
}

function isGlob({ kind, text }: Piece): boolean {
  return kind === 'written' && hasGlob(text);
}
