import type { Definition, Expression, Parameter } from '../../../syntax/python/ast';
import { call } from '../runtime/calls';
import { store } from '../runtime/dicts';
import { raise } from '../runtime/errors';
import type { Interpreter } from '../runtime/interpreter';
import { PyIterator } from '../runtime/iteration';
import { Callable, Dict, type Invoke, type Keywords, Tuple, type Value } from '../runtime/values';
import { compileAnnotations } from './annotations';
import { compileExpression } from './expressions';
import { compileGeneratorBlock } from './generators';
import { type Evaluate, Scope } from './scope';
import { compileBlock } from './statements';

type Slots = (Value | undefined)[];
type Signature = Pick<Definition, 'name' | 'parameters'>;

export function compileFunction(definition: Definition, outer: Scope): Evaluate {
  const fallbacks = definition.parameters.map(({ fallback }) => fallback && compileExpression(fallback, outer));
  const checkAnnotations = compileAnnotations(definition.annotations, outer);
  const isSimple = definition.parameters.every(({ passed }) => passed === 'either');
  // Most functions of a shared library are never called, so each is compiled on its first call.
  let body: Evaluate | undefined;
  return (frame) => {
    const defaults = fallbacks.map((fallback) => fallback?.(frame));
    checkAnnotations?.(frame);
    const invoke: Invoke = (py, args, keywords) => {
      body ??= compileBody(definition, new Scope('function', definition.names, outer));
      const fits = isSimple && !keywords && args.length === defaults.length;
      const inner = frame.child(fits ? args.slice() : bindArguments(py, definition, args, keywords, defaults));
      const runBody = body;
      py.run.step();
      return py.run.within(frame.module.source, () => runBody(inner));
    };
    const callable = new Callable(definition.name, invoke, 'instance');
    callable.attributes = new Map();
    return callable;
  };
}

function compileBody({ body, flavor }: Definition, scope: Scope): Evaluate {
  if (flavor === 'async') return ({ py }) => py.run.unsupported('async code');
  if (flavor === 'generator') {
    const start = compileGeneratorBlock(body, scope);
    return (frame) => {
      const steps = start(frame);
      return new PyIterator({ next: () => frame.py.run.within(frame.module.source, () => steps.next()) });
    };
  }
  const execute = compileBlock(body, scope);
  return (frame) => (execute(frame) === 'return' ? frame.result : null);
}

/** The value of each parameter, in order. */
export function bindArguments(
  py: Interpreter,
  { name, parameters }: Signature,
  args: readonly Value[],
  keywords: Keywords,
  defaults: Readonly<Slots>,
): Slots {
  const misfit = (problem: string): never => raise('TypeError', `${name}() ${problem}`);
  let used = 0;
  const others = new Dict();
  const slots = parameters.map(({ passed }: Parameter): Value | undefined => {
    if (passed === 'either' || passed === 'by-position') return args[used++];
    if (passed !== 'other-positions') return passed === 'other-keywords' ? others : undefined;
    const rest = args.slice(used);
    used = args.length;
    return new Tuple(rest);
  });
  if (used < args.length) misfit(`takes at most ${used} positional arguments but ${args.length} were given`);
  for (const [keyword, value] of keywords ?? []) {
    const index = parameters.findIndex(
      (each) => each.name === keyword && (each.passed === 'either' || each.passed === 'by-keyword'),
    );
    if (index >= 0) slots[index] = slots[index] === undefined ? value : misfit(`got multiple values for '${keyword}'`);
    else if (slots.includes(others)) store(py, others, keyword, value);
    else misfit(`got an unexpected keyword argument '${keyword}'`);
  }
  return slots.map((given, index) => {
    const value = given === undefined ? defaults[index] : given;
    return value === undefined ? misfit(`is missing the argument '${parameters[index]?.name}'`) : value;
  });
}

export function compileDecorated(decorators: readonly Expression[], definition: Evaluate, scope: Scope): Evaluate {
  if (decorators.length === 0) return definition;
  const compiled = decorators.map((decorator) => compileExpression(decorator, scope));
  return (frame) =>
    compiled
      .map((decorator) => decorator(frame))
      .reduceRight((value: Value, decorator) => call(frame.py, decorator, [value]), definition(frame));
}
