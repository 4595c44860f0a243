import { replaceMatches, search, searchAll } from '../../patterns';
import type { Run } from '../../run';
import { type Expression, isPlace, UnmodelledAwk, WHOLE_RECORD } from './ast';
import type { Machine } from './machine';
import { numberOf, regexOf, textOf, type Value } from './values';

export function formatted(run: Run, [format, ...values]: readonly Value[]): string {
  let used = 0;
  return textOf(format).replace(
    /%(-?)([1-9]\d*)?(.?)/gs,
    (whole, left: string, width: string | undefined, kind: string) => {
      if (whole === '%%') return '%';
      if ((kind !== 's' && kind !== 'd') || used >= values.length) throw new UnmodelledAwk();
      const text = textOf(kind === 'd' ? Math.trunc(numberOf(values[used++])) : values[used++]);
      run.reserve(Number(width ?? 0));
      return left ? text.padEnd(Number(width ?? 0)) : text.padStart(Number(width ?? 0));
    },
  );
}

export function callBuiltin(machine: Machine, name: string, args: readonly Expression[]): Value {
  const { run } = machine.process;
  const [first = WHOLE_RECORD, second, third] = args;
  if (name === 'sprintf')
    return formatted(
      run,
      args.map((argument) => machine.evaluate(argument)),
    );
  if (name.endsWith('sub') && second) return substitute(machine, first, second, third ?? WHOLE_RECORD, name === 'gsub');
  const value = machine.evaluate(first);
  if (name === 'int') return Math.trunc(numberOf(value));
  const text = textOf(value);
  if (name === 'length') return text.length;
  if (name === 'tolower') return text.toLowerCase();
  if (name === 'toupper') return text.toUpperCase();
  if (!second) throw new UnmodelledAwk();
  if (name === 'index') return text.indexOf(textOf(machine.evaluate(second))) + 1;
  if (name === 'substr') {
    const start = numberOf(machine.evaluate(second));
    const length = third ? numberOf(machine.evaluate(third)) : text.length;
    if (!Number.isInteger(start) || !Number.isInteger(length) || (start < 1 && third)) throw new UnmodelledAwk();
    return text.slice(Math.max(start - 1, 0)).slice(0, Math.max(length, 0));
  }
  if (name === 'match' && !third) {
    const match = search(run, regexOf(machine.patternOf(second)), text, { longest: true });
    machine.globals.set('RSTART', (match?.index ?? -1) + 1).set('RLENGTH', match?.[0].length ?? -1);
    return (match?.index ?? -1) + 1;
  }
  if (name !== 'split' || second.kind !== 'variable') throw new UnmodelledAwk();
  const pieces = machine.split(text, third ? machine.patternOf(third) : machine.text('FS'), third?.kind === 'regex');
  const table = machine.table(second.name);
  table.clear();
  for (const [index, piece] of pieces.entries()) table.set(`${index + 1}`, piece);
  return pieces.length;
}

function substitute(
  machine: Machine,
  pattern: Expression,
  by: Expression,
  target: Expression,
  everywhere: boolean,
): number {
  const { run } = machine.process;
  const replacement = textOf(machine.evaluate(by));
  if (!isPlace(target) || replacement.includes('\\\\')) throw new UnmodelledAwk();
  const place = machine.pinned(target);
  const text = textOf(machine.evaluate(place));
  const all = searchAll(run, regexOf(machine.patternOf(pattern)), text, true);
  const found = everywhere ? all : all.slice(0, 1);
  if (found.length > 1 && found.some(([matched]) => matched === '')) throw new UnmodelledAwk();
  const expand = ([matched]: RegExpExecArray): string =>
    replacement.replace(/\\&|&/g, (token) => (token === '&' ? matched : '&'));
  if (found.length > 0) machine.store(place, replaceMatches(run, text, found, expand));
  return found.length;
}
