import type { CommandArgument } from 'unbash';
import { complain } from '../process';
import { isUncertain, type Status } from '../unknown';
import { assignedValue, setVariable } from './assignments';
import { expandFields } from './fields';
import type { Shell } from './shell';
import { type ShellValue, UNSET, type Variable } from './variables';
import { shapeOf } from './word-shapes';
import { expandText } from './words';

interface Declared {
  readonly name: string;
  readonly value: ShellValue | undefined;
}

export function isDeclaration(name: string): boolean {
  return name === 'local' || name === 'export' || name === 'readonly' || name === 'declare' || name === 'typeset';
}

/** `local`, `declare`, `export` and `readonly` */
export function declare(shell: Shell, builtin: string, args: readonly CommandArgument[]): Status {
  const { run, variables } = shell;
  let flags = builtin === 'export' ? 'xg' : builtin === 'readonly' ? 'rg' : '';
  let first = 0;
  for (; args[first]?.text.startsWith('-'); first++) flags += args[first]?.text.slice(1);
  const operands = first === 0 ? args : args.slice(first);
  if (builtin === 'declare' || builtin === 'typeset') shell.needsBash(`\`${builtin}\``);
  if (builtin === 'local' && !shell.hidden) return complain(shell);
  if (flags !== '' && /[fF]/.test(flags)) return builtin === 'export' ? 0 : listFunctions(shell, operands, flags);
  if (operands.length === 0 || (flags !== '' && /[^aAginrx-]|xg.*n/.test(flags)))
    run.unsupported(`this form of \`${builtin}\``);
  const isLocal = !flags.includes('g');
  const hides = (name: string): boolean => isLocal && shell.hidden?.has(name) === false;
  const empty = flags.includes('A') ? new Map<string, string>() : flags.includes('a') ? [] : undefined;

  // All values are expanded before any is assigned: `local a=1 b=$a` sees the outer `a`.
  const declared: Declared[] = [];
  for (const operand of operands) {
    if (operand.type === 'Word') declared.push(...declaredByWord(shell, operand));
    else {
      const old = (hides(operand.name) ? undefined : variables.get(operand.name)) ?? empty;
      declared.push({ name: operand.name, value: assignedValue(shell, operand, old) });
    }
  }
  let status: Status = 0;
  for (const { name, value } of declared) {
    const outer = variables.variable(name);
    if (outer.attribute === 'readonly' && (value !== undefined || hides(name))) {
      status = complain(shell);
      continue;
    }
    if (hides(name)) {
      shell.hidden = new Map(shell.hidden).set(name, outer);
      variables.put(name, outer.exported ? { ...UNSET, exported: true } : UNSET);
    }
    define(shell, name, value ?? (variables.get(name) === undefined ? empty : undefined), flags);
  }
  return status;
}

function define(shell: Shell, name: string, value: ShellValue | undefined, flags: string): void {
  const { variables } = shell;
  const change = (changes: Partial<Variable>): void => variables.put(name, { ...variables.variable(name), ...changes });
  if (flags.includes('n')) {
    if (
      typeof value !== 'string' ||
      !/^[A-Za-z_]\w*$/.test(value) ||
      value === name ||
      variables.variable(value).attribute === 'reference'
    )
      shell.run.unsupported('this name reference');
    change({ value, attribute: 'reference' });
    return;
  }
  if (flags.includes('i')) change({ attribute: 'integer' });
  if (value !== undefined) setVariable(shell, name, value);
  if (flags.includes('x')) change({ exported: true });
  if (flags.includes('r')) change({ attribute: 'readonly' });
}

function declaredByWord(shell: Shell, word: Extract<CommandArgument, { type: 'Word' }>): Declared[] {
  const fields: string[] = [];
  expandFields(shell, shapeOf(word), fields);
  return fields.map((field) => {
    const [name = '', ...value] = field.split('=');
    if (isUncertain(name)) shell.run.cloud(`it sets variables from ${shell.run.doubtAbout(name).reason}`);
    else if (!/^[A-Za-z_]\w*$/.test(name)) shell.run.unsupported('a declaration of something that is no name');
    return { name, value: value.length > 0 ? value.join('=') : undefined };
  });
}

/** `declare -f` and `declare -F` */
function listFunctions(shell: Shell, operands: readonly CommandArgument[], flags: string): Status {
  const names = operands.map((operand) => (operand.type === 'Word' ? expandText(shell, operand) : ''));
  const defined = names.filter((name) => shell.functions.has(name));
  if (flags.includes('F') && names.length > 0) shell.stdout.write(defined.map((name) => `${name}\n`).join(''));
  else if (defined.length > 0 || names.length === 0) shell.stdout.write(shell.run.unknown('the text of a function'));
  return Number(defined.length < names.length);
}
