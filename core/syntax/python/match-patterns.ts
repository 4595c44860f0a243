import type { Expression, Pattern } from './ast';
import type { Cursor } from './cursor';
import { binary } from './expressions';

/** What follows `case`. */
export function casePattern(cursor: Cursor): Pattern {
  const first = pattern(cursor);
  if (!cursor.at(',')) return first;
  const patterns = [first];
  while (cursor.take(',') && !cursor.at(':') && !cursor.at('if')) patterns.push(pattern(cursor));
  return { kind: 'sequence', patterns };
}

function captureName(cursor: Cursor): string | undefined {
  return cursor.take('_') ? undefined : cursor.bindName(cursor.name());
}

function pattern(cursor: Cursor): Pattern {
  if (cursor.take('*')) return { kind: 'rest', name: captureName(cursor) };
  const patterns = cursor.nested(() => cursor.separated('|', () => closedPattern(cursor)));
  const inner: Pattern = patterns.length > 1 ? { kind: 'either', patterns } : (patterns[0] as Pattern);
  return cursor.take('as') ? { kind: 'capture', name: captureName(cursor), pattern: inner } : inner;
}

function closedPattern(cursor: Cursor): Pattern {
  if (cursor.take('[')) return { kind: 'sequence', patterns: cursor.listUntil(']', () => pattern(cursor)) };
  if (cursor.take('(')) {
    const patterns = cursor.listUntil(')', () => pattern(cursor));
    const isGroup = patterns.length === 1 && cursor.ahead(-2)?.text !== ',';
    return isGroup ? (patterns[0] as Pattern) : { kind: 'sequence', patterns };
  }
  if (cursor.take('{')) return mappingPattern(cursor);
  const following = cursor.ahead(1)?.text;
  if (cursor.token.type === 'name' && following !== '.' && following !== '(')
    return { kind: 'capture', name: captureName(cursor) };
  const value = patternValue(cursor);
  if (!cursor.take('(')) return { kind: 'value', value };
  const fields = cursor.listUntil(')', () => {
    const name = cursor.ahead(1)?.text === '=' ? cursor.name() : undefined;
    if (name) cursor.next();
    return { name, pattern: pattern(cursor) };
  });
  return { kind: 'instance', type: value, fields };
}

/** A literal or a dotted name. */
function patternValue(cursor: Cursor): Expression {
  const tighterThanAlternatives = 1;
  if (cursor.token.type !== 'name') return binary(cursor, tighterThanAlternatives);
  let value: Expression = { kind: 'name', offset: cursor.token.offset, name: cursor.name() };
  while (cursor.take('.')) value = { kind: 'attribute', target: value, name: cursor.name() };
  return value;
}

function mappingPattern(cursor: Cursor): Pattern {
  const entries: [Expression, Pattern][] = [];
  let rest: string | undefined;
  cursor.listUntil('}', () => {
    if (cursor.take('**')) rest = captureName(cursor);
    else {
      const key = patternValue(cursor);
      cursor.expect(':');
      entries.push([key, pattern(cursor)]);
    }
  });
  return { kind: 'mapping', entries, rest };
}
