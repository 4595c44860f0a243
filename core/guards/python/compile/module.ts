import { memoize } from '../../../model/memo';
import { type ParsedModule, parsePython } from '../../../syntax/python/parse';
import { SyntaxProblem } from '../../../syntax/python/problem';
import type { Interpreter } from '../runtime/interpreter';
import type { Module } from '../runtime/values';
import { type Execute, Frame, Scope } from './scope';
import { compileBlock } from './statements';

const CACHED_SCRIPTS = 300;

export function compileModule({ body, names }: ParsedModule): Execute {
  const lazyAnnotations = body.some(
    (node) =>
      node.kind === 'import' && node.from === '__future__' && node.names.some(({ name }) => name === 'annotations'),
  );
  const execute = compileBlock(body, new Scope('module', names, undefined, lazyAnnotations));
  const [first] = body;
  const docstring = first?.kind === 'expression' && first.value.kind === 'constant' ? first.value.value : null;
  return (frame) => {
    frame.module.globals.set('__doc__', docstring);
    return execute(frame);
  };
}

const compileText = memoize((text) => {
  const parsed = parsePython(text);
  return parsed instanceof SyntaxProblem ? parsed : compileModule(parsed);
}, CACHED_SCRIPTS);

/** Runs Python code in a module's namespace. The run must already be in that module's source. */
export function runCode(py: Interpreter, module: Module, text: string): void {
  const compiled = compileText(text);
  if (compiled instanceof SyntaxProblem) {
    py.run.offset = compiled.offset;
    py.run.giveUp(`we cannot parse this Python code (${compiled.message})`);
  } else compiled(new Frame(py, module));
}
