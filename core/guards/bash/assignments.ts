import type { ArrayValue, Assignment, Word } from 'unbash';
import { findsUsualTools } from '../programs/installed';
import { isUncertain, type Status } from '../unknown';
import { arithmeticOfText } from './arithmetic';
import { expandList } from './fields';
import { badSubscript, isOpen } from './lists';
import { parseShell } from './parse';
import type { Shell } from './shell';
import { elementsOf, isList, isName, isTable, REMOVED, type ShellValue, scalarOf, type Variable } from './variables';
import { expandAssigned, expandText } from './words';

/** Variables that mean something to the shell itself. */
const SPECIAL: ReadonlyMap<string, 'path' | 'readonly' | 'computed'> = new Map([
  ['PATH', 'path'],
  ...['UID', 'EUID', 'PPID', 'SHELLOPTS', 'BASHOPTS'].map((name) => [name, 'readonly'] as const),
  ...['BASH_COMMAND', 'GROUPS', 'LINENO', 'RANDOM'].map((name) => [name, 'computed'] as const),
]);

export function isReadOnly(name: string, { attribute }: Variable): boolean {
  return attribute === 'readonly' || SPECIAL.get(name) === 'readonly';
}

/** `isAlone` marks an assignment that is a command of its own. */
export function setVariable(shell: Shell, name: string, given: ShellValue, isAlone = false): void {
  const { variables, run } = shell;
  const { value: old, exported, attribute } = variables.variable(name);
  if (attribute === 'reference') {
    run.within(run.source, () => setVariable(shell, scalarOf(old) ?? '', given));
    return;
  }
  const special = SPECIAL.get(name);
  if (attribute === 'readonly' || special === 'readonly') {
    if (isAlone) shell.dropCommand(`\`${name}\` is read-only`, 'Use another name.');
    run.unsupported(`a change to the read-only \`${name}\``);
  }
  if (special === 'computed') run.giveUp(`it assigns to \`${name}\`, which bash keeps for a value of its own`);
  if (special === 'path' && exported) notePath(shell, scalarOf(given) ?? '');
  let value = given;
  if (typeof value === 'string') {
    if (attribute) value = converted(shell, value, attribute);
    if (isList(old)) value = [value, ...old.slice(1)];
  } else if (attribute && elementsOf(value).some((text) => converted(shell, text, attribute) !== text))
    run.unsupported('an array that converts its elements');
  variables.put(name, { value, exported: exported || shell.options.has('allexport'), attribute });
}

function notePath({ run }: Shell, path: string): void {
  if (findsUsualTools(path)) return;
  if (isUncertain(path)) run.inexact = true;
  else run.cloud('it changes `PATH`, so that its tools may not be found');
}

function converted(shell: Shell, text: string, attribute: Variable['attribute']): string {
  if (attribute === 'integer') return `${arithmeticOfText(shell, text)}`;
  if (isUncertain(text)) return shell.run.derived(text);
  return attribute === 'lower' ? text.toLowerCase() : text.toUpperCase();
}

export function assign(shell: Shell, assignment: Assignment, isAlone = false): void {
  const { name } = assignment;
  setVariable(shell, name, assignedValue(shell, assignment, shell.variables.get(name)), isAlone);
}

function isInteger({ variables }: Shell, name: string): boolean {
  const { attribute, value } = variables.variable(name);
  return (attribute === 'reference' ? variables.variable(scalarOf(value) ?? '').attribute : attribute) === 'integer';
}

export function assignedValue(
  shell: Shell,
  { name, value, append, index }: Assignment,
  old: ShellValue | undefined,
): ShellValue {
  const { run } = shell;
  if (append || index || value.type === 'ArrayValue') shell.needsBash(append ? '`+=`' : 'An array');
  if (value.type === 'ArrayValue') return arrayValue(shell, value, old, append === true);
  const text = expandAssigned(shell, value);
  if (append && !index && old !== undefined && isInteger(shell, name)) return `${scalarOf(old) || 0} + (${text || 0})`;
  if (!index && (old === undefined || typeof old === 'string')) return append ? run.bounded((old ?? '') + text) : text;
  return withElement(shell, old, index ? expandText(shell, index) : '0', text, append);
}

export function withElement(
  shell: Shell,
  old: ShellValue | undefined,
  key: string,
  text: string,
  append = false,
): ShellValue {
  const { run } = shell;
  if (key === '' && isTable(old)) badSubscript(shell);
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
    const variable = variables.variable(name);
    const { value, attribute } = variable;
    if (isReadOnly(name, variable)) return shell.failSpecially();
    if (isUncertain(argument) || attribute === 'reference') run.unsupported('this `unset`');
    if (!isName(name) && (shell.posix || args[0] === '-v')) return shell.failSpecially();
    if (name === 'PATH') notePath(shell, '');
    if (key !== undefined) setVariable(shell, name, withoutElement(shell, value, key));
    else if (args[0] === '-f' || (value === undefined && shell.functions.has(name)))
      shell.functions = new Map([...shell.functions].filter(([other]) => other !== name));
    else variables.put(name, REMOVED);
  }
  return 0;
}

function withoutElement(shell: Shell, value: ShellValue | undefined, key: string): ShellValue {
  if (isTable(value) && !key.includes('$')) return new Map([...value].filter(([other]) => other !== key));
  const position = isList(value) && !isOpen(shell.run, value) ? arithmeticOfText(shell, key) : undefined;
  const isLast = position === -1 || position === elementsOf(value).length - 1;
  return isLast ? elementsOf(value).slice(0, -1) : shell.run.unsupported('an array with gaps');
}
