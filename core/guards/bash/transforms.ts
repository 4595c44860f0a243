import type { ParameterOperation, ParameterReplaceOperation, ParameterSliceOperation, Word } from 'unbash';
import { memoize } from '../../model/memo';
import { shellPattern, shellPatternSource } from '../../syntax/regex/glob';
import { replaceMatches, search, searchAll } from '../patterns';
import { hasWildHole, isUncertain, tamed } from '../unknown';
import { arithmeticOfText } from './arithmetic';
import type { Shell } from './shell';
import { expandPlainPattern, expandText, piecesOf } from './words';

export function certain(shell: Shell, text: string): string {
  return isUncertain(text) ? shell.run.giveUp(`it depends on ${shell.run.doubtAbout(text).reason}`) : text;
}

export function sliceBounds(shell: Shell, { offset, length }: ParameterSliceOperation, size: number): [number, number] {
  const number = (word: Word): number => Number(certain(shell, `${arithmeticOfText(shell, expandText(shell, word))}`));
  const given = number(offset);
  const start = given < 0 ? (size + given < 0 ? size : size + given) : given;
  const count = length ? number(length) : size;
  if (count < 0 && size + count < start) shell.run.unsupported('a substring that ends before it starts');
  return [start, count < 0 ? size + count : start + count];
}

/** What an operator in `${...}` makes of one value. */
export function transform(shell: Shell, text: string, operation: ParameterOperation): string {
  const { run } = shell;
  if (isUncertain(text))
    return hasWildHole(text) || /["\\\n]/.test(text) || operation.type === 'Replace'
      ? run.derived(text)
      : tamed(run.derived(text));
  switch (operation.type) {
    case 'Slice': {
      const characters = /[\ud800-\udfff]/.test(text) ? [...text] : undefined;
      const bounds = sliceBounds(shell, operation, (characters ?? text).length);
      return characters ? characters.slice(...bounds).join('') : text.slice(...bounds);
    }
    case 'CaseModification': {
      if (operation.operand?.text) run.unsupported('a case change with a pattern');
      const end = operation.operator.length === 1 ? 1 : text.length;
      const head = text.slice(0, end);
      return (operation.operator.startsWith('^') ? head.toUpperCase() : head.toLowerCase()) + text.slice(end);
    }
    case 'Remove': {
      const pattern = expandPlainPattern(shell, operation.operand);
      return isUncertain(pattern) ? run.derived(pattern + text) : removeAffix(shell, text, pattern, operation.operator);
    }
    case 'Replace':
      return replace(shell, text, operation);
    default:
      return run.unknown('this kind of `${...}` expansion', text);
  }
}

const searchPatterns = memoize((operator) =>
  memoize((pattern): RegExp | undefined => {
    const source = shellPatternSource(pattern);
    if (source === undefined) return undefined;
    return new RegExp(`${operator === '/#' ? '^' : ''}(?:${source})${operator === '/%' ? '$' : ''}`);
  }),
);

function replace(
  shell: Shell,
  text: string,
  { operator, pattern: word, replacement }: ParameterReplaceOperation,
): string {
  const { run } = shell;
  const anchored = operator === '/#' || operator === '/%';
  const pattern = expandPlainPattern(shell, word, !anchored);
  if (isUncertain(pattern)) return run.derived(pattern + text);
  const exact = searchPatterns(operator)(pattern) ?? run.unsupported('this extended glob');
  const folds = shell.options.has('nocasematch');
  if (folds && /\[:(?:upp|low)er:/.test(pattern)) run.unsupported('a class of letters under `nocasematch`');
  const regex = folds ? new RegExp(exact, 'i') : exact;
  const pieces = piecesOf(shell, replacement);
  const first = search(run, regex, text, { longest: true });
  if (!first || (pattern === '' && !anchored)) return text;
  const found =
    operator === '//' && text !== ''
      ? searchAll(run, regex, text, true).filter(([matched]) => matched !== '')
      : [first];
  const expand = (unquoted: string, matched: string): string =>
    unquoted.replace(/\\([\\&])|&/g, (_, escaped?: string) => escaped ?? matched);
  return replaceMatches(run, text, found, ([matched]) =>
    pieces.map((piece) => (piece.kind === 'quoted' ? piece.text : expand(piece.text, matched))).join(''),
  );
}

function removeAffix(shell: Shell, text: string, pattern: string, operator: string): string {
  const { run } = shell;
  const isPrefix = operator.startsWith('#');
  const [, leadingStar, literal, trailingStar] = /^(\*?)([^*?[(\\]*)(\*?)$/.exec(pattern) ?? [];
  if (literal !== undefined && (isPrefix ? !trailingStar : !leadingStar) && literal !== '') {
    const floats = pattern.length > literal.length;
    const takesFirst = isPrefix === (operator.length === 1);
    const fixedPlace = isPrefix ? 0 : text.length - literal.length;
    const at = floats ? (takesFirst ? text.indexOf(literal) : text.lastIndexOf(literal)) : fixedPlace;
    if (at < 0 || !text.startsWith(literal, at)) return text;
    return isPrefix ? text.slice(at + literal.length) : text.slice(0, at);
  }
  const regex = shellPattern(pattern) ?? run.unsupported('this extended glob');
  for (let count = 0; count <= text.length; count++) {
    run.step(0.05 + text.length / 5000);
    const length = operator.length === 1 ? count : text.length - count;
    const cut = isPrefix ? length : text.length - length;
    if (run.world.regexes.exec(regex, isPrefix ? text.slice(0, cut) : text.slice(cut)))
      return isPrefix ? text.slice(cut) : text.slice(0, cut);
  }
  return text;
}
