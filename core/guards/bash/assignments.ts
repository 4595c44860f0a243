import type { Assignment, CommandArgument } from 'unbash';
import { isUncertain, type Status } from '../unknown';
import { arithmeticOfText } from './arithmetic';
import type { Shell } from './shell';
import { elementsOf, isTable, type ShellValue, scalarOf } from './variables';
import { expandFields, expandText } from './words';

export function assign(shell: Shell, assignment: Assignment): void {
  const value = assignedValue(shell, assignment, shell.variables.get(assignment.name));
  shell.variables.set(assignment.name, value, shell.options.has('allexport') || undefined);
}

function assignedValue(shell: Shell, { value, append, index }: Assignment, old: ShellValue | undefined): ShellValue {
  const { run } = shell;
  if (append || index || value.type === 'ArrayValue') shell.needsBash(append ? '`+=`' : 'An array');
  if (value.type === 'ArrayValue') {
    if (isTable(old))
      return new Map([
        ...(append ? old : []),
        ...value.elements.map((word) => tableEntry(shell, expandText(shell, word))),
      ]);
    const items = append ? [...elementsOf(old)] : [];
    for (const word of value.elements) {
      if (/^\[\w+\]=/.test(word.text)) run.unsupported('an array with explicit indices');
      expandFields(shell, word, items);
    }
    run.step(items.length / 10);
    return items;
  }
  const text = expandText(shell, value);
  if (!index) return append ? run.bounded((scalarOf(old) ?? '') + text) : text;
  const key = expandText(shell, index);
  if (isUncertain(key)) run.unsupported('an assignment at an unknown index');
  if (isTable(old)) return new Map(old).set(key, (append ? (old.get(key) ?? '') : '') + text);
  const items = [...elementsOf(old)];
  const position = arithmeticOfText(shell, key);
  if (typeof position === 'string' || position < 0 || position > items.length)
    return run.unsupported('an array with gaps');
  items[position] = (append ? (items[position] ?? '') : '') + text;
  return items;
}

function tableEntry(shell: Shell, text: string): [string, string] {
  const [, key, value] = /^\[(.*?)\]=(.*)$/s.exec(text) ?? [];
  return key === undefined || value === undefined ? shell.run.unsupported('this associative array') : [key, value];
}

export function isDeclaration(name: string): boolean {
  return name === 'local' || name === 'export' || name === 'readonly' || name === 'declare' || name === 'typeset';
}

/** `local`, `declare`, `export` and `readonly` */
export function declare(shell: Shell, builtin: string, args: readonly CommandArgument[]): Status {
  const { variables, hidden, run } = shell;
  const flags = args
    .filter((argument) => argument.text.startsWith('-'))
    .reduce((all, flag) => all + flag.text.slice(1), '');
  if (builtin === 'declare' || builtin === 'typeset') shell.needsBash(`\`${builtin}\``);
  if (builtin === 'local' && !hidden) return 1;
  if (/[fF]/.test(flags)) {
    if (builtin === 'export') return 0;
    return Number(
      !args.every(
        (argument) =>
          argument.text.startsWith('-') ||
          (argument.type === 'Word' && shell.functions.has(expandText(shell, argument))),
      ),
    );
  }
  if (/[^aAgrx-]/.test(flags) && !(flags === 'i' && args.every((argument) => /^(-i|\w+(=\d+)?)$/.test(argument.text))))
    run.unsupported(`\`${builtin} -${flags}\``);
  const isLocal = hidden && builtin !== 'export' && builtin !== 'readonly' && !flags.includes('g');
  const empty = flags.includes('A') ? new Map<string, string>() : flags.includes('a') ? [] : undefined;

  // All values are expanded before any is assigned: `local a=1 b=$a` sees the outer `a`.
  const declared = args.flatMap((argument): { name: string; value: ShellValue | undefined }[] => {
    if (argument.type === 'Assignment')
      return [{ name: argument.name, value: assignedValue(shell, argument, empty ?? variables.get(argument.name)) }];
    const fields: string[] = [];
    if (!argument.text.startsWith('-')) expandFields(shell, argument, fields);
    return fields.map((field) => {
      const [name = '', ...value] = field.split('=');
      if (isUncertain(name)) run.cloud(`it sets variables from ${run.doubtAbout(name).reason}`);
      return {
        name,
        value:
          value.length > 0
            ? value.join('=')
            : (empty ?? (isLocal && !hidden.has(name) ? undefined : variables.get(name))),
      };
    });
  });
  for (const { name, value } of declared) {
    if (isLocal && !hidden.has(name)) hidden.set(name, variables.variable(name));
    variables.set(name, value, builtin === 'export' || flags.includes('x') || undefined);
  }
  return 0;
}
