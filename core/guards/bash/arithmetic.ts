import type { ArithmeticExpression } from 'unbash';
import { isUncertain, tamed } from '../unknown';
import { setVariable } from './assignments';
import { scalarParameter } from './parameters';
import { parseShell } from './parse';
import type { Shell } from './shell';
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
  if (/^[A-Za-z_]\w*(\[[^\]]+\])?$/.test(text))
    return run.within(run.source, () =>
      arithmeticOfText(shell, text.includes('[') ? expandEmbedded(shell, `\${${text}}`) : scalarParameter(shell, text)),
    );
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
      return /^[-+*/%]=$/.test(operator)
        ? store(shell, node.left, apply(shell, operator.charAt(0), left, right))
        : apply(shell, operator, left, right);
    }
  }
}

/** The shell pastes an expansion into the expression as text, so only a single operand keeps its meaning here. */
function spliced(shell: Shell, code: string): string {
  const text = expandEmbedded(shell, code);
  const isOperand = /^\s*-?[\w#]+\s*$/.test(text) || isUncertain(text);
  return isOperand ? text : shell.run.unsupported(`arithmetic on \`${text.slice(0, 40)}\``);
}

function expandEmbedded(shell: Shell, text: string): string {
  const command = parseShell(text).commands[0]?.command;
  if (command?.type !== 'Command' || !command.name) shell.run.unsupported(`arithmetic on \`${text}\``);
  const { name } = command;
  return shell.run.within(shell.run.inline(), () => expandText(shell, name));
}

function apply(shell: Shell, operator: string, left: Quantity, right: Quantity): Quantity {
  if (typeof left === 'string' || typeof right === 'string') return tamed(shell.run.derived(`${left}${right}`));
  const result = Number(OPERATORS[operator]?.(left, right));
  return Number.isSafeInteger(result) ? result : shell.run.unsupported(`\`${left} ${operator} ${right}\``);
}

function store(shell: Shell, target: ArithmeticExpression, value: Quantity): Quantity {
  if (target.type !== 'ArithmeticWord' || !/^\w+$/.test(target.value))
    shell.run.unsupported('this arithmetic assignment');
  setVariable(shell, target.value, `${value}`);
  return value;
}
