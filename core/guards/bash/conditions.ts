import type { TestExpression } from 'unbash';
import { translate } from '../../syntax/regex/dialects';
import { shellPattern } from '../../syntax/regex/glob';
import { Disk } from '../disk';
import { compile, matches, requireAscii, search } from '../patterns';
import type { Process } from '../process';
import type { Run } from '../run';
import { isUncertain } from '../unknown';
import { arithmeticOfText, type Quantity } from './arithmetic';
import { hasElement, openItem } from './lists';
import type { Shell } from './shell';
import { UNSET } from './variables';
import { expandPattern, expandRegex, expandText } from './words';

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

export function matchesPattern(shell: Shell, text: string, pattern: string): boolean {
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
        return Number(!compare(shell.run, operator, arithmeticOfText(shell, left), arithmeticOfText(shell, right)));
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
    isUncertain(text) ? text : /^\s*[-+]?\d+\s*$/.test(text) ? Number(text) : undefined,
  );
  return first === undefined || second === undefined ? MALFORMED : Number(!compare(run, operator, first, second));
}

function unary({ run, cwd }: Pick<Process, 'run' | 'cwd'>, operator: string, operand: string): boolean {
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

/** `test` and `[`, which read their arguments by how many there are. */
export function testStatus(process: Pick<Process, 'run' | 'cwd'>, args: readonly string[]): number {
  const [first = '', second = '', third = ''] = args;
  if (args.length <= 1) return Number(process.run.isEmpty(first));
  if (args.length === 3 && BINARY_OPERATOR.test(second)) return binaryStatus(process.run, first, second, third);
  for (const connective of ['-o', '-a']) {
    const at =
      args.length === 3 && first === '!'
        ? -1
        : args.indexOf(connective, UNARY_OPERATOR.test(first) && args.length > 3 ? 2 : 1);
    if (at < 0 || at === args.length - 1) continue;
    if (args.includes('(')) process.run.unsupported('parentheses in `test`');
    const sides = [testStatus(process, args.slice(0, at)), testStatus(process, args.slice(at + 1))];
    if (sides.includes(MALFORMED)) return MALFORMED;
    return connective === '-o' ? Math.min(...sides) : Math.max(...sides);
  }
  if (first === '!') {
    const status = testStatus(process, args.slice(1));
    return status === MALFORMED ? status : 1 - status;
  }
  if (first === '(' && args.at(-1) === ')') return testStatus(process, args.slice(1, -1));
  return args.length === 2 && UNARY_OPERATOR.test(first) ? Number(!unary(process, first, second)) : MALFORMED;
}
