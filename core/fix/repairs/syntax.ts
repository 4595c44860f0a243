import { createScanner } from 'jsonc-parser';
import { tryParseJson } from '../../model/json';
import { withoutByteOrderMark } from '../../syntax/source';
import { endOfLine, type Span, splice, startOfLine, withoutLines } from '../edit/splice';

/** The text without comments and trailing commas, and with a comma at each line's end that lacks one, if that is JSON. */
export function mendedJson(text: string): string | undefined {
  const scanner = createScanner(text, false);
  const mends: [Span, string][] = [];
  let last = { token: '', start: 0, end: 0 };
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const [start, end] = [scanner.getTokenOffset(), scanner.getPosition()];
    const token = text.slice(start, end);
    if (token.trim() === '') continue;
    if (/^\/[/*]/.test(token)) {
      mends.push([[start, end], '']);
      continue;
    }
    const startsLine = text.slice(last.end, start).includes('\n');
    if (last.token === ',' && /^[\]},]/.test(token)) mends.push([[last.start, last.end], '']);
    else if (startsLine && /["\]}\w]$/.test(last.token) && /^["[{]/.test(token))
      mends.push([[last.end, last.end], ',']);
    last = { token, start, end };
  }
  const mended = mends
    .sort(([one], [other]) => other[0] - one[0] || other[1] - one[1])
    .reduce((sofar, [span, insertion]) => (insertion ? splice(sofar, span, insertion) : without(sofar, span)), text);
  return mends.length > 0 && tryParseJson(withoutByteOrderMark(mended)) !== undefined ? mended : undefined;
}

function without(text: string, [start, end]: Span): string {
  const before = text.slice(startOfLine(text, start), start);
  const isLast = text.slice(end, endOfLine(text, end)).trim() === '';
  if (isLast && before.trim() === '') return withoutLines(text, [start, end]);
  return splice(text, [isLast ? start - (before.length - before.trimEnd().length) : start, end], '');
}
