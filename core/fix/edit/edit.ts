import type { FileEdit, TextChange } from '../../model/fix';
import { code } from '../../model/words';
import { withoutByteOrderMark } from '../../syntax/source';
import { editJson } from './json';
import { EditError, endOfLine, lineEndOf, spliceLines, startOfLine, withoutLines } from './splice';
import { editToml } from './toml';

/** The text after an edit. What the edit does not name keeps its order, comments, indentation, line ends and BOM. */
export function edited(written: string, edit: FileEdit): string {
  if (!('path' in edit)) return editText(written, edit);
  const text = withoutByteOrderMark(written);
  const mark = written.slice(0, written.length - text.length);
  return mark + (edit.file.endsWith('.toml') ? editToml : editJson)(text, edit);
}

function editText(text: string, change: TextChange): string {
  const likeFile = (lines: string): string => lines.replace(/\r?\n/g, lineEndOf(text));
  if (change.kind === 'rewrite') return change.text;
  if (change.kind === 'create') {
    if (text.trim() !== '' && text !== change.text) throw new EditError('a different file has that name');
    return change.text;
  }
  if (change.kind === 'append') {
    if (`\n${text}`.includes(`\n${likeFile(change.text)}`)) return text;
    return text + likeFile(text === '' || text.endsWith('\n') ? change.text : `\n${change.text}`);
  }
  const start = offsetOfLine(text, change.line);
  if (change.kind === 'remove-lines')
    return withoutLines(text, [start, offsetOfLine(text, change.line + (change.count ?? 1) - 1)]);
  const from = likeFile(change.from);
  const found = text.indexOf(from, start);
  if (found < 0 || found > endOfLine(text, start))
    throw new EditError(`line ${change.line} does not hold ${code(change.from)}`);
  const result = spliceLines(text, [found, found + from.length], change.to);
  const isEmptied =
    change.to === '' && result.slice(startOfLine(result, found), endOfLine(result, found)).trim() === '';
  return isEmptied ? withoutLines(result, [found, found]) : result;
}

function offsetOfLine(text: string, line: number): number {
  const lines = text.split('\n');
  if (line > lines.length) throw new EditError(`it has no line ${line}`);
  return lines.slice(0, line - 1).reduce((offset, { length }) => offset + length + 1, 0);
}
