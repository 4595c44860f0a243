import type { TestExpression, Word } from 'unbash';
import { translate } from '../../syntax/regex/dialects';
import { shellPattern } from '../../syntax/regex/glob';
import { Disk } from '../disk';
import { checkSystemRegex } from '../macos';
import { compile, matches, requireAscii, search } from '../patterns';
import type { Process } from '../process';
import type { Run } from '../run';
import { isUncertain } from '../unknown';
import { arithmeticOfText, arithmeticStatus, type Quantity } from './arithmetic';
import { hasElement, openItem } from './lists';
import type { Shell } from './shell';
import { UNSET } from './variables';
import { shapeOf } from './word-shapes';
import { expandPattern, expandPlainPattern, expandRegex, expandText } from './words';

type Place = Pick<Process, 'run' | 'cwd'>;

/** What `test` returns for arguments that make no sense. */
const MALFORMED = 2;

const NUMERIC: Readonly<Record<string, (difference: number) => boolean>> = {
  '-eq': (difference) => difference === 0,
  '-ne': (difference) => difference !== 0,
  '-lt': (difference) => difference < 0,
  '-le': (difference) => difference <= 0,
  '-gt': (difference) => difference > 0,
  '-ge': (difference) => difference >= 0,
};
const BINARY_OPERATOR = /^(==?|!=|[<>]|-(eq|ne|lt|le|gt|ge|nt|ot|ef))$/;
const UNARY_OPERATOR = /^-[a-hknprstuvwxzGLNOS]$/;

/** The `a|b` of a `case` item. On uncertain text, its fixed globs make one branch between them. */
export function matchesAlternative(shell: Shell, text: string, words: readonly Word[]): boolean {
  const patternOf = (word: Word): string => expandPlainPattern(shell, word);
  return words.length > 1 && isUncertain(text) && words.every(isSimpleGlob)
    ? matchesPattern(shell, text, `@(${words.map(patternOf).join('|')})`)
    : words.some((word) => matchesPattern(shell, text, patternOf(word)));
}

/** It has some text and a wildcard, and nothing that would read otherwise inside `@(…)`. */
function isSimpleGlob(word: Word): boolean {
  const { pieces = [], constant } = shapeOf(word);
  return constant === undefined && pieces.some(({ text }) => /[^*]/.test(text)) && !/[()|[]/.test(word.text);
}

function matchesPattern(shell: Shell, text: string, pattern: string): boolean {
  const { run } = shell;
  if (pattern === '*') return true;
  const folds = shell.options.has('nocasematch');
  run.inexact ||= folds;
  const subject = folds ? text.toLowerCase() : text;
  const glob = folds ? pattern.toLowerCase() : pattern;
  if (!/[*?[(\\]/.test(glob)) return run.equal(subject, glob);
  if (isUncertain(glob)) return run.choose(glob + subject);
  return matches(run, shellPattern(glob) ?? run.unsupported('this extended glob'), subject);
}

/** `[[ ... ]]` */
export function conditionStatus(shell: Shell, node: TestExpression): number {
  switch (node.type) {
    case 'TestGroup':
      return conditionStatus(shell, node.expression);
    case 'TestNot': {
      const status = conditionStatus(shell, node.operand);
      return node.negations.length % 2 === 0 ? status : Number(status === 0);
    }
    case 'TestLogical': {
      let status = 0;
      for (const operand of node.operands) {
        status = conditionStatus(shell, operand);
        if ((status === 0) === (node.operator === '||')) break;
      }
      return status;
    }
    case 'TestUnary': {
      const operand = expandText(shell, node.operand);
      if (node.operator === '-o') return Number(!shell.options.has(operand));
      return Number(!(node.operator === '-v' ? isSet(shell, operand) : unary(shell, node.operator, operand)));
    }
    case 'TestBinary': {
      const { operator } = node;
      const left = expandText(shell, node.left);
      if (operator === '=~') return regexStatus(shell, left, expandRegex(shell, node.right));
      if (operator.endsWith('='))
        return Number(matchesPattern(shell, left, expandPattern(shell, node.right)) === (operator === '!='));
      const right = expandText(shell, node.right);
      if (NUMERIC[operator])
        return arithmeticStatus(shell, () =>
          compare(shell.run, operator, arithmeticOfText(shell, left), arithmeticOfText(shell, right)),
        );
      return binaryStatus(shell.run, left, operator, right);
    }
  }
}

function isSet(shell: Shell, name: string): boolean {
  const [, variable, key = '0'] = /^([A-Za-z_]\w*)(?:\[([^$@*]+)\])?$/.exec(name) ?? [];
  return variable ? hasElement(shell, shell.variables.get(variable), key) : shell.run.unsupported('this `-v` test');
}

function regexStatus(shell: Shell, text: string, pattern: string): number {
  const { run } = shell;
  const flags = shell.options.has('nocasematch') ? 'i' : '';
  let groups: string[] | undefined;
  if (isUncertain(pattern)) groups = run.choose(text + pattern) ? [openItem(run, text + pattern)] : undefined;
  else {
    const regex = compile(run, 'extended', pattern, flags);
    const translation = translate('extended', pattern, flags);
    if (!regex || (translation.kind === 'regex' && translation.onlyForGrep)) return MALFORMED;
    requireAscii(run, regex, text);
    checkSystemRegex(run, 'extended', pattern, flags, text);
    if (matches(run, regex, text))
      groups = isUncertain(text)
        ? [openItem(run, text)]
        : search(run, regex, text, { longest: true })?.map((group) => group ?? '');
  }
  shell.variables.put('BASH_REMATCH', { ...UNSET, value: groups ?? [] });
  return groups ? 0 : 1;
}

function compare(run: Run, operator: string, left: Quantity, right: Quantity): boolean {
  if (typeof left === 'string' || typeof right === 'string') return run.choose(`${left}${right}`);
  return NUMERIC[operator]?.(left - right) ?? false;
}

function binaryStatus(run: Run, left: string, operator: string, right: string): number {
  if (operator.endsWith('=')) return Number(run.equal(left, right) === (operator === '!='));
  if (!NUMERIC[operator]) return Number(!run.choose(run.unknown(`the outcome of \`${operator}\``, left + right)));
  const [first, second] = [left, right].map((text) =>
    isUncertain(text) ? text : /^\s*[-+]?\d{1,19}\s*$/.test(text) ? Number(text) : undefined,
  );
  return first === undefined || second === undefined ? MALFORMED : Number(!compare(run, operator, first, second));
}

function unary({ run, cwd }: Place, operator: string, operand: string): boolean {
  if (operator === '-z' || operator === '-n') return run.isEmpty(operand) === (operator === '-z');
  if (operator === '-v') run.unsupported('`-v` in `[ ]`');
  if (operator === '-t' || operand === '') return false;
  const { disk } = run;
  const path = Disk.resolve(cwd, operand);
  if (path.startsWith('/dev/'))
    return (
      (path === '/dev/null' && /^-[erw]$/.test(operator)) || run.assume(`the outcome of \`${operator} ${path}\``, false)
    );
  switch (operator) {
    case '-a':
    case '-e':
    case '-r':
    case '-w':
      return disk.exists(path);
    case '-f':
      return disk.exists(path, 'file');
    case '-d':
      return disk.exists(path, 'directory');
    case '-s':
      return disk.exists(path) && !run.isEmpty(disk.peek(path) ?? 'directory');
    case '-L':
    case '-h':
      if (disk.presence(path) === 'missing' || run.world.assumedFiles.includes(path)) return false;
      return run.choose(run.unknown('whether a path is a link', operand));
    case '-x':
      return (
        disk.exists(path) &&
        (disk.isExecutable(path) ?? run.choose(run.unknown('whether a file is executable', operand), true))
      );
    default:
      return disk.presence(path) !== 'missing' && run.choose(run.unknown(`the outcome of \`${operator}\``, operand));
  }
}

/** `test` and `[`, which read up to four arguments by how many there are. */
export function testStatus(place: Place, args: readonly string[]): number {
  const [first = '', second = '', third = ''] = args;
  if (args.length <= 1) return Number(place.run.isEmpty(first));
  if (args.length === 3 && BINARY_OPERATOR.test(second)) return binaryStatus(place.run, first, second, third);
  if (args.length === 3 && (second === '-a' || second === '-o'))
    return joinStatuses(second, testStatus(place, [first]), testStatus(place, [third]));
  if (args.length <= 4 && first === '!') return negated(testStatus(place, args.slice(1)));
  if (args.length === 2) return UNARY_OPERATOR.test(first) ? Number(!unary(place, first, second)) : MALFORMED;
  if (args.length <= 4 && first === '(' && args.at(-1) === ')') return testStatus(place, args.slice(1, -1));
  const rest = [...args];
  const status = args.length === 3 ? MALFORMED : takeJoined(place, rest, '-o');
  return rest.length > 0 ? MALFORMED : status;
}

function negated(status: number): number {
  return status === MALFORMED ? status : 1 - status;
}

function joinStatuses(connective: string, left: number, right: number): number {
  return connective === '-o' && left !== MALFORMED && right !== MALFORMED
    ? Math.min(left, right)
    : Math.max(left, right);
}

function takeJoined(place: Place, rest: string[], connective: '-a' | '-o'): number {
  const left = connective === '-o' ? takeJoined(place, rest, '-a') : takeTerm(place, rest);
  if (rest[0] !== connective) return left;
  rest.shift();
  return joinStatuses(connective, left, takeJoined(place, rest, connective));
}

function takeTerm(place: Place, rest: string[]): number {
  const first = rest.shift();
  if (first === undefined) return MALFORMED;
  // Known text in its place might be `!` or `(`.
  place.run.inexact ||= first.length === 1 && isUncertain(first);
  if (first === '!') return negated(takeTerm(place, rest));
  if (first === '(') {
    const status = takeJoined(place, rest, '-o');
    return rest.shift() === ')' ? status : MALFORMED;
  }
  const operands = rest.length > 1 && BINARY_OPERATOR.test(rest[0] ?? '') ? 2 : Number(UNARY_OPERATOR.test(first));
  return testStatus(place, [first, ...rest.splice(0, operands)]);
}
