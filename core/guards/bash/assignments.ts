import type { ArrayValue, Assignment, Word } from 'unbash';
import { complain } from '../process';
import { isUncertain, type Status } from '../unknown';
import { arithmeticOfText } from './arithmetic';
import { expandList } from './fields';
import { isOpen } from './lists';
import { parseShell } from './parse';
import type { Shell } from './shell';
import { elementsOf, isList, isTable, type ShellValue, scalarOf, UNSET } from './variables';
import { expandAssigned, expandText } from './words';

export function setVariable(shell: Shell, name: string, given: ShellValue): void {
  const { variables, run } = shell;
  const { value: old, exported, attribute } = variables.variable(name);
  if (attribute === 'reference') {
    run.within(run.source, () => setVariable(shell, scalarOf(old) ?? '', given));
    return;
  }
  if (attribute === 'readonly') run.unsupported(`a change to the read-only \`${name}\``);
  if (
    name === 'PATH' &&
    !scalarOf(given)?.includes('/usr/bin') &&
    !isUncertain(scalarOf(given) ?? '') &&
    old !== undefined
  )
    run.cloud('it changes `PATH`, so that its tools may not be found');
  const value = attribute === 'integer' && typeof given === 'string' ? `${arithmeticOfText(shell, given)}` : given;
  variables.put(name, { value, exported: exported || shell.options.has('allexport'), attribute });
}

export function assign(shell: Shell, assignment: Assignment): void {
  const { name, append, value } = assignment;
  if (append && value.type === 'Word' && shell.variables.variable(name).attribute === 'integer')
    setVariable(shell, name, `${name} + (${expandText(shell, value)})`);
  else setVariable(shell, name, assignedValue(shell, assignment, shell.variables.get(name)));
}

export function assignedValue(
  shell: Shell,
  { value, append, index }: Assignment,
  old: ShellValue | undefined,
): ShellValue {
  const { run } = shell;
  if (append || index || value.type === 'ArrayValue') shell.needsBash(append ? '`+=`' : 'An array');
  if (value.type === 'ArrayValue') return arrayValue(shell, value, old, append === true);
  const text = expandAssigned(shell, value);
  if (!index && (old === undefined || typeof old === 'string')) return append ? run.bounded((old ?? '') + text) : text;
  const key = index ? expandText(shell, index) : '0';
  if (isUncertain(key)) run.unsupported('an assignment at an unknown index');
  run.step((isTable(old) ? old.size : elementsOf(old).length) / 10);
  if (isTable(old)) return new Map(old).set(key, run.bounded((append ? (old.get(key) ?? '') : '') + text));
  const items = [...elementsOf(old)];
  const position = arithmeticOfText(shell, key);
  if (typeof position === 'string' || position < 0 || position > items.length || isOpen(run, items))
    return run.unsupported('an array with gaps');
  items[position] = run.bounded((append ? (items[position] ?? '') : '') + text);
  return items;
}

function arrayValue(shell: Shell, { elements }: ArrayValue, old: ShellValue | undefined, append: boolean): ShellValue {
  if (isTable(old)) return new Map([...(append ? old : []), ...elements.map((word) => tableEntry(shell, word))]);
  if (elements.some(({ text }) => text.startsWith('[') && text.includes(']=')))
    shell.run.unsupported('an array with explicit indices');
  const items = append ? [...elementsOf(old), ...expandList(shell, elements)] : expandList(shell, elements);
  shell.run.step(items.length / 10);
  return items;
}

const TABLE_ENTRY = /^\[('[^']*'|"(?:\\.|[^"\\])*"|[^\]'"]+)\]=(.*)$/s;

/** `[key]=value`. The parser takes the key for a glob, so each half is parsed again as an assignment's value. */
function tableEntry(shell: Shell, word: Word): [string, string] {
  const { run } = shell;
  const [key, value] = (TABLE_ENTRY.exec(word.text)?.slice(1) ?? []).map((code) => {
    const command = parseShell(`_=${code}`).commands[0]?.command;
    const assignment = command?.type === 'Command' && !command.name ? command.prefix[0] : undefined;
    const half = assignment?.type === 'Assignment' ? assignment.value : undefined;
    return half?.type === 'Word' ? run.within(run.inline(), () => expandText(shell, half)) : undefined;
  });
  return key && value !== undefined && !isUncertain(key) ? [key, value] : run.unsupported('this associative array');
}

export function unset(shell: Shell, args: readonly string[]): Status {
  const { variables, run } = shell;
  for (const argument of args.filter((each) => !each.startsWith('-'))) {
    const [, name = argument, key] = /^(\w+)\[(.*)\]$/s.exec(argument) ?? [];
    const { value, attribute } = variables.variable(name);
    if (attribute === 'readonly') return complain(shell);
    if (isUncertain(argument) || attribute === 'reference') run.unsupported('this `unset`');
    if (key !== undefined) setVariable(shell, name, withoutElement(shell, value, key));
    else if (args[0] === '-f' || (value === undefined && shell.functions.has(name)))
      shell.functions = new Map([...shell.functions].filter(([other]) => other !== name));
    else variables.put(name, UNSET);
  }
  return 0;
}

function withoutElement(shell: Shell, value: ShellValue | undefined, key: string): ShellValue {
  if (isTable(value) && !key.includes('$')) return new Map([...value].filter(([other]) => other !== key));
  const position = isList(value) && !isOpen(shell.run, value) ? arithmeticOfText(shell, key) : undefined;
  const isLast = position === -1 || position === elementsOf(value).length - 1;
  return isLast ? elementsOf(value).slice(0, -1) : shell.run.unsupported('an array with gaps');
}
