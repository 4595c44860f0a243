import type { ArithmeticExpression } from 'unbash';
import { complain } from '../process';
import { GiveUp } from '../run';
import { isUncertain, tamed } from '../unknown';
import { setVariable, withElement } from './assignments';
import { elementAt } from './lists';
import { isAssignedArray, parameterValue, scalarParameter } from './parameters';
import { parseShell } from './parse';
import type { Shell } from './shell';
import { isName } from './variables';
import { expandText } from './words';

/** A number, or a hole. */
export type Quantity = number | string;

const OPERATORS: Readonly<Record<string, (left: number, right: number) => number | boolean>> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => Math.trunc(left / right),
  '%': (left, right) => left % right,
  '**': (left, right) => left ** right,
  '<': (left, right) => left < right,
  '<=': (left, right) => left <= right,
  '>': (left, right) => left > right,
  '>=': (left, right) => left >= right,
  '==': (left, right) => left === right,
  '!=': (left, right) => left !== right,
  '&': (left, right) => Number(BigInt(left) & BigInt(right)),
  '|': (left, right) => Number(BigInt(left) | BigInt(right)),
  '^': (left, right) => Number(BigInt(left) ^ BigInt(right)),
  '<<': (left, right) => left * 2 ** right,
  '>>': (left, right) => Math.floor(left / 2 ** right),
  ',': (_, right) => right,
};

/** No number in any shell: two in a row, as `grep -c x || echo 0` prints, a fraction, or `08`. */
const BAD_NUMBER = /^(?:\d+\s+\d|\d+\.\d|0\d*[89]\d*$)/;
const ELEMENT = /^([A-Za-z_]\w*)\[([^\]]+)\]$/;

/** Only a test survives this error. */
class BadNumber extends GiveUp {}

/** The status of `(( ))`, or of a comparison of numbers in `[[ ]]`. */
export function arithmeticStatus(shell: Shell, holds: () => boolean): number {
  try {
    return Number(!holds());
  } catch (error) {
    if (!(error instanceof BadNumber)) throw error;
    complain(shell);
    return 1;
  }
}

/** `$(( ))`, whose errors are not those of a test around it. */
export function expandArithmetic(shell: Shell, node: ArithmeticExpression | undefined): string {
  return `${contained(() => arithmetic(shell, node))}`;
}

function contained<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof BadNumber ? new GiveUp(error.doubt) : error;
  }
}

export function isNonZero(shell: Shell, quantity: Quantity): boolean {
  return typeof quantity === 'number' ? quantity !== 0 : shell.run.choose(quantity);
}

export function arithmeticOfText(shell: Shell, given: string): Quantity {
  const { run } = shell;
  const text = given.trim();
  if (isUncertain(text)) return tamed(run.derived(text));
  if (/^(-?[1-9]\d{0,14}|0|0x[\da-f]{1,12}|)$/i.test(text)) return Number(text);
  if (/^0[0-7]{1,15}$/.test(text)) return Number.parseInt(text, 8);
  if (/^10#\d{1,15}$/.test(text)) return Number(text.slice(3));
  if (isName(text)) return run.within(run.source, () => arithmeticOfText(shell, scalarParameter(shell, text)));
  const element = elementIn(shell, text);
  if (element) return run.within(run.source, () => arithmeticOfText(shell, elementText(shell, element)));
  if (BAD_NUMBER.test(text))
    throw new BadNumber({ reason: `it does arithmetic on ${JSON.stringify(text.slice(0, 40))}`, at: run.here() });
  const script = parseShell(`((${text}))`);
  const command = script.commands[0]?.command;
  const expression = !script.errors?.length && command?.type === 'ArithmeticCommand' ? command.expression : undefined;
  if (!expression || (expression.type === 'ArithmeticWord' && !expression.parts))
    run.unsupported(`arithmetic on \`${text.slice(0, 40)}\``);
  return run.within(run.source, () => arithmetic(shell, expression));
}

export function arithmetic(shell: Shell, node: ArithmeticExpression | undefined): Quantity {
  if (!node) return 0;
  switch (node.type) {
    case 'ArithmeticGroup':
      return arithmetic(shell, node.expression);
    case 'ArithmeticWord':
      if (node.value === '') shell.run.unsupported('arithmetic that lacks an operand');
      return arithmeticOfText(shell, /^(?!\w+\[).*\$/s.test(node.value) ? spliced(shell, node.value) : node.value);
    case 'ArithmeticCommandExpansion':
      return arithmeticOfText(shell, spliced(shell, node.text));
    case 'ArithmeticTernary':
      return arithmetic(shell, isNonZero(shell, arithmetic(shell, node.test)) ? node.consequent : node.alternate);
    case 'ArithmeticUnary': {
      const before = arithmetic(shell, node.operand);
      if (node.operator === '!') return Number(!isNonZero(shell, before));
      if (node.operator === '~') return apply(shell, '-', -1, before);
      if (node.operator.length === 1) return apply(shell, node.operator, 0, before);
      const after = store(shell, node.operand, apply(shell, node.operator.charAt(0), before, 1));
      return node.prefix ? after : before;
    }
    case 'ArithmeticBinary': {
      const { operator } = node;
      if (operator === '=') return store(shell, node.left, arithmetic(shell, node.right));
      const left = arithmetic(shell, node.left);
      if (operator === '&&' || operator === '||') {
        const holds = isNonZero(shell, left);
        return Number(holds === (operator === '||') ? holds : isNonZero(shell, arithmetic(shell, node.right)));
      }
      const right = arithmetic(shell, node.right);
      return /^[-+*/%&|^]=$/.test(operator)
        ? store(shell, node.left, apply(shell, operator.charAt(0), left, right))
        : apply(shell, operator, left, right);
    }
  }
}

/** The shell pastes an expansion into the expression as text, so only a single operand keeps its meaning here. */
function spliced(shell: Shell, code: string): string {
  const text = expandEmbedded(shell, code);
  const isOperand = /^\s*-?[\w#]+\s*$/.test(text) || isUncertain(text) || BAD_NUMBER.test(text);
  return isOperand ? text : shell.run.unsupported(`arithmetic on \`${text.slice(0, 40)}\``);
}

function expandEmbedded(shell: Shell, text: string): string {
  const command = parseShell(text).commands[0]?.command;
  if (command?.type !== 'Command' || command.name?.text !== text) shell.run.unsupported(`arithmetic on \`${text}\``);
  const { name } = command;
  return contained(() => shell.run.within(shell.run.inline(), () => expandText(shell, name)));
}

function apply(shell: Shell, operator: string, left: Quantity, right: Quantity): Quantity {
  if (typeof left === 'string' || typeof right === 'string') return tamed(shell.run.derived(`${left}${right}`));
  const result = Number(OPERATORS[operator]?.(left, right));
  return Number.isSafeInteger(result) ? result : shell.run.unsupported(`\`${left} ${operator} ${right}\``);
}

function store(shell: Shell, target: ArithmeticExpression, value: Quantity): Quantity {
  const text = target.type === 'ArithmeticWord' ? target.value : '';
  if (isName(text)) setVariable(shell, text, `${value}`);
  else {
    // The key is worked out a second time here, which must change nothing.
    const element = /[(`+=]|--/.test(text) ? undefined : elementIn(shell, text);
    const { name, key } = element ?? shell.run.unsupported('this arithmetic assignment');
    setVariable(shell, name, withElement(shell, shell.variables.get(name), key, `${value}`));
  }
  return value;
}

interface Element {
  readonly name: string;
  readonly key: string;
}

/** `name[key]` */
function elementIn(shell: Shell, text: string): Element | undefined {
  const [, name, code] = ELEMENT.exec(text) ?? [];
  if (name === undefined || code === undefined) return undefined;
  if (code.includes("'")) shell.run.unsupported(`arithmetic on \`${text}\``);
  const key = /[$"`]/.test(code) ? expandEmbedded(shell, `"${code.replace(/^"(.*)"$/s, '$1')}"`) : code;
  // Before bash 5.2, the key is read as code again.
  return /^$|[[\]'"$`\\]/.test(key) ? shell.run.unsupported(`arithmetic on \`${text}\` with this key`) : { name, key };
}

/** Unlike a missing variable, a missing element is 0 even under `set -u`. */
function elementText(shell: Shell, { name, key }: Element): string {
  const value = parameterValue(shell, name);
  if (!isAssignedArray(value) && shell.options.has('nounset'))
    shell.run.unsupported(`arithmetic on the unset \`${name}\``);
  return elementAt(shell, value, key) ?? '';
}
