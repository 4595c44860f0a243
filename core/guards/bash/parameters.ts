import type { ParameterExpansionPart, ParameterOperation, Word } from 'unbash';
import { memoize } from '../../model/memo';
import { shellPattern, shellPatternSource } from '../../syntax/regex/glob';
import { replaceMatches, search, searchAll } from '../patterns';
import { isUncertain, type Status, tamed } from '../unknown';
import { arithmeticOfText } from './arithmetic';
import { type Shell, ShellAbort } from './shell';
import { elementsOf, isList, isTable, type ShellValue, scalarOf } from './variables';
import { BOUNDARY, expandPattern, expandText, fieldSeparators, type Piece, piecesOf } from './words';

const UNKNOWABLE =
  /^(?:[$!-]|RANDOM|SRANDOM|SECONDS|PPID|BASHPID|E?UID|EPOCH\w+|OSTYPE|HOSTNAME|LINENO|FUNCNAME|BASH_(?:COMMAND|LINENO|VERSION))$/;

function statusText(shell: Shell, status: Status): string {
  return `${shell.run.settle(status) ?? tamed(typeof status === 'number' ? '' : status.text)}`;
}

function parameterValue(shell: Shell, name: string): ShellValue | undefined {
  const value = shell.variables.get(name);
  if (value !== undefined) return value;
  if (/^[1-9]\d*$/.test(name)) {
    if (name === '1' && shell.args.length === 0 && !shell.hidden) shell.run.payload.noteUnsetVariable(name);
    return shell.args[Number(name) - 1];
  }
  switch (name) {
    case '@':
    case '*':
      return shell.args;
    case '#':
      return `${shell.args.length}`;
    case '?':
      return statusText(shell, shell.status);
    case '0':
      return shell.name;
    case 'PWD':
      return shell.cwd;
    case 'IFS':
      return fieldSeparators(shell);
    case 'BASH_SOURCE':
      shell.needsBash('`BASH_SOURCE`');
      return [shell.source.path];
    case 'BASH_VERSINFO':
      return ['5', '2'];
    case 'PIPESTATUS':
      return (shell.pipeStatuses ?? [shell.status]).map((status) => statusText(shell, status));
    default:
      if (UNKNOWABLE.test(name)) return shell.run.unknownWord(`the value of $${name}`);
      shell.run.payload.noteUnsetVariable(name);
      return undefined;
  }
}

function required(shell: Shell, name: string, value: string | undefined): string {
  if (value === undefined && shell.options.has('nounset')) {
    shell.stderr.write(`${name}: unbound variable\n`);
    shell.run.fault(
      'hook-crashes',
      `\`$${name}\` is not set, and \`set -u\` ends the script here. Write \`\${${name}:-}\`.`,
    );
    throw new ShellAbort(shell.posix ? 2 : 1);
  }
  return value ?? '';
}

function addList(shell: Shell, items: readonly string[], symbol: string, quoted: boolean, pieces: Piece[]): void {
  shell.run.step(items.length / 10);
  if (quoted && symbol === '*') {
    pieces.push({ text: items.join(fieldSeparators(shell).charAt(0)), kind: 'quoted' });
    return;
  }
  items.forEach((text, index) => {
    if (index > 0) pieces.push(BOUNDARY);
    pieces.push({ text, kind: quoted ? 'quoted' : 'expanded' });
  });
}

/** `$name` */
export function simpleParameter(shell: Shell, name: string, quoted: boolean, pieces: Piece[]): void {
  if (name === '@' || name === '*') addList(shell, shell.args, name, quoted, pieces);
  else
    pieces.push({
      text: required(shell, name, scalarOf(parameterValue(shell, name))),
      kind: quoted ? 'quoted' : 'expanded',
    });
}

/** `${...}` */
export function expandParameter(shell: Shell, part: ParameterExpansionPart, quoted: boolean, pieces: Piece[]): void {
  const { parameter, prefix, index, operation } = part;
  if (index || prefix === '!' || (operation && operation.type !== 'Default' && operation.type !== 'Remove'))
    shell.needsBash(`\`${part.text}\``);
  const symbol = index?.text ?? parameter;
  const isWhole = symbol === '@' || symbol === '*';
  const name =
    prefix === '!' && !isWhole ? certain(shell, scalarOf(parameterValue(shell, parameter)) ?? '') : parameter;
  if (name.includes('[')) shell.run.unsupported(`\`${part.text}\` on an array`);
  const value = parameterValue(shell, name);
  const single = isWhole ? undefined : index ? elementAt(shell, value, index) : scalarOf(value);
  let items = isWhole ? (prefix === '!' ? keysOf(value) : elementsOf(value)) : single === undefined ? [] : [single];

  if (operation?.type === 'Default') {
    const { operator, operand } = operation;
    const absent = items.length === 0 || (operator.startsWith(':') && shell.run.isEmpty(items.join(' ')));
    if (absent !== operator.endsWith('+')) {
      if (operator.endsWith('?')) throw new ShellAbort(shell.posix ? 2 : 1);
      const fallback = piecesOf(shell, operand);
      if (operator.endsWith('=')) shell.variables.set(name, fallback.map((piece) => piece.text).join(''));
      const kind = quoted ? 'quoted' : 'expanded';
      if (quoted) pieces.push({ text: '', kind });
      pieces.push(
        ...fallback.map(
          (piece): Piece => (piece.kind === 'quoted' || piece.kind === 'boundary' ? piece : { ...piece, kind }),
        ),
      );
      return;
    }
    if (operator.endsWith('+')) items = [];
    if (!isWhole && items.length === 0) items = [''];
  } else if (!isWhole) items = [required(shell, name, single)];

  if (prefix === '#') {
    const [text = ''] = items;
    const length = isWhole ? items.length : text.length;
    pieces.push({
      text: items.some(isUncertain) && (!isWhole || items.length === 1) ? tamed(shell.run.derived(text)) : `${length}`,
      kind: 'quoted',
    });
    return;
  }
  if (operation?.type === 'Slice' && isWhole) {
    const list = index ? items : [shell.name, ...items];
    items = list.slice(...sliceBounds(shell, operation.offset, operation.length, list.length));
  } else if (operation && operation.type !== 'Default') items = items.map((text) => transform(shell, text, operation));
  addList(shell, items, isWhole ? symbol : '@', quoted, pieces);
}

function certain(shell: Shell, text: string): string {
  return isUncertain(text) ? shell.run.giveUp(`it depends on ${shell.run.doubtAbout(text).reason}`) : text;
}

function keysOf(value: ShellValue | undefined): readonly string[] {
  return isTable(value) ? [...value.keys()] : elementsOf(value).map((_, index) => `${index}`);
}

function elementAt(shell: Shell, value: ShellValue | undefined, index: Word): string | undefined {
  const key = expandText(shell, index);
  if (isTable(value)) return isUncertain(key) ? shell.run.derived(key) : value.get(key);
  const position = arithmeticOfText(shell, key);
  if (typeof position === 'string') return shell.run.derived(position);
  // A list made from uncertain text has one element that stands for them all.
  if (isList(value) && value.length === 1 && isUncertain(value[0] ?? '')) return value[0];
  return elementsOf(value).at(position);
}

function sliceBounds(shell: Shell, offset: Word, length: Word | undefined, size: number): [number, number] {
  const number = (word: Word): number => Number(certain(shell, `${arithmeticOfText(shell, expandText(shell, word))}`));
  const given = number(offset);
  const start = given < 0 ? (size + given < 0 ? size : size + given) : given;
  const count = length ? number(length) : size;
  return [start, count < 0 ? size + count : start + count];
}

const searchPattern = memoize((source) => new RegExp(source));

function transform(shell: Shell, text: string, operation: ParameterOperation): string {
  const { run } = shell;
  if (isUncertain(text)) return run.derived(text);
  switch (operation.type) {
    case 'Slice':
      return text.slice(...sliceBounds(shell, operation.offset, operation.length, text.length));
    case 'CaseModification': {
      if (operation.operand?.text) run.unsupported('a case change with a pattern');
      const end = operation.operator.length === 1 ? 1 : text.length;
      const head = text.slice(0, end);
      return (operation.operator.startsWith('^') ? head.toUpperCase() : head.toLowerCase()) + text.slice(end);
    }
    case 'Remove': {
      const pattern = expandPattern(shell, operation.operand);
      return isUncertain(pattern) ? run.derived(pattern + text) : removeAffix(shell, text, pattern, operation.operator);
    }
    case 'Replace': {
      const pattern = expandPattern(shell, operation.pattern);
      if (isUncertain(pattern)) return run.derived(pattern + text);
      const source = shellPatternSource(pattern) ?? run.unsupported('`!(...)`');
      const { operator } = operation;
      const regex = searchPattern(`${operator === '/#' ? '^' : ''}(?:${source})${operator === '/%' ? '$' : ''}`);
      const pieces = piecesOf(shell, operation.replacement);
      const all = operator === '//' ? searchAll(run, regex, text) : [search(run, regex, text)];
      const found = all.filter(
        (match): match is RegExpExecArray =>
          match !== null && (match[0] !== '' || (operator.length > 1 && operator !== '//')),
      );
      return replaceMatches(run, text, found, ([matched]) =>
        pieces.map((piece) => (piece.kind === 'quoted' ? piece.text : piece.text.split('&').join(matched))).join(''),
      );
    }
    default:
      return run.unknown('this kind of `${...}` expansion', text);
  }
}

function removeAffix(shell: Shell, text: string, pattern: string, operator: string): string {
  const regex = shellPattern(pattern) ?? shell.run.unsupported('`!(...)`');
  const isPrefix = operator.startsWith('#');
  shell.run.step(text.length / 20);
  for (let count = 0; count <= text.length; count++) {
    const length = operator.length === 1 ? count : text.length - count;
    const cut = isPrefix ? length : text.length - length;
    if (shell.run.world.regexes.exec(regex, isPrefix ? text.slice(0, cut) : text.slice(cut)))
      return isPrefix ? text.slice(cut) : text.slice(0, cut);
  }
  return text;
}
