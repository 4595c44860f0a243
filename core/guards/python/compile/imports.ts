import type { StatementOf } from '../../../syntax/python/ast';
import { Unknown } from '../../unknown';
import { textOf } from '../runtime/conversions';
import { absoluteName, importFrom, importModule } from '../runtime/imports';
import type { Interpreter } from '../runtime/interpreter';
import { listOf } from '../runtime/iteration';
import type { Module } from '../runtime/values';
import type { Frame, Scope } from './scope';

export function compileImport({ from, names }: StatementOf<'import'>, scope: Scope): (frame: Frame) => void {
  if (from === '__future__') return () => {};
  const imports = names.map(({ name, alias }) => {
    const [root = name] = name.split('.');
    return { name, bound: alias ? name : root, write: scope.writer(alias ?? root) };
  });
  return (frame) => {
    const { py } = frame;
    const source = from === undefined ? undefined : importModule(py, absoluteName(frame.module, from));
    for (const { name, bound, write } of imports) {
      if (source && name === '*') importEverything(frame, source);
      else if (source) write(frame, importFrom(py, source, name));
      else {
        const module = importModule(py, name);
        write(frame, bound === name ? module : importModule(py, bound));
      }
    }
  };
}

function importEverything(frame: Frame, source: Module | Unknown): void {
  const py: Interpreter = frame.py;
  if (source instanceof Unknown || source.library) py.run.unsupported(`\`from ${source.name} import *\``);
  const listed = source.globals.get('__all__');
  const names = listed
    ? listOf(py, listed).map((name) => textOf(py, name))
    : [...source.globals.keys()].filter((name) => !name.startsWith('_'));
  for (const name of names) frame.module.globals.set(name, importFrom(py, source, name));
}
