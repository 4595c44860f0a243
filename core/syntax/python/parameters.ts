import type { Definition, Expression, Parameter } from './ast';
import type { Cursor, ParsedScope } from './cursor';
import { element, expression } from './expressions';

/** The parameters of a `def`, up to `)`, or of a lambda, up to `:`. They are bound in `scope`. */
export function parameters(
  cursor: Cursor,
  closer: ')' | ':',
  scope: ParsedScope,
): Pick<Definition, 'parameters' | 'annotations'> {
  let found: Parameter[] = [];
  const annotations: Expression[] = [];
  let afterStar = false;
  cursor.listUntil(closer, () => {
    if (found.at(-1)?.passed === 'other-keywords') cursor.unexpected();
    if (cursor.take('/')) {
      found = found.map((parameter) => ({ ...parameter, passed: 'by-position' }));
      return;
    }
    const ordinary = afterStar ? 'by-keyword' : 'either';
    const passed = cursor.take('**') ? 'other-keywords' : cursor.take('*') ? 'other-positions' : ordinary;
    afterStar ||= passed === 'other-positions';
    if (passed === 'other-positions' && cursor.at(',')) return;
    const name = cursor.name();
    if (scope.bound.has(name)) cursor.fail(`the parameter \`${name}\` is named twice`);
    scope.bound.add(name);
    if (closer === ')' && cursor.take(':')) annotations.push(element(cursor));
    const fallback = passed === ordinary && cursor.take('=') ? expression(cursor) : undefined;
    if (passed === 'either' && !fallback && found.at(-1)?.fallback)
      cursor.fail(`the parameter \`${name}\` needs a default, since the one before it has one`);
    found.push({ name, passed, fallback });
  });
  return { parameters: found, annotations };
}
