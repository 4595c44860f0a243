import type { AnyNode, Function as FunctionNode } from 'acorn';
import { fail } from '../runtime/errors';
import { JsIterator } from '../runtime/iteration';
import { type Pausing, runAsync } from '../runtime/promises';
import type { Realm } from '../runtime/realm';
import { ABSENT, type Construct, JsArray, JsFunction, JsObject, Opaque, type Value } from '../runtime/values';
import { compilePattern } from './assignments';
import { compileBody } from './blocks';
import { compileOperand } from './pauses';
import { type Activation, type Code, type Evaluator, Frame, Layout, type Scope } from './scope';
import { boundNames, saysUseStrict } from './tree';

/** Thrown into a generator that its consumer has left, so that only `finally` blocks run. */
export class Abandoned {}

/** Runs a function in the scope that it was written in. */
export type Runner = (outer: Scope, activation: Activation, args: readonly Value[]) => Value;

/** The body is compiled when it is first called, since a hook leaves most of its helpers unused. */
export function compileRunner(node: FunctionNode, layout: Layout): Runner {
  let runner: Runner | undefined;
  return (outer, activation, args) => {
    runner ??= compileNow(node, layout);
    return runner(outer, activation, args);
  };
}

function compileNow(node: FunctionNode, outerLayout: Layout): Runner {
  const statements = node.body.type === 'BlockStatement' ? node.body.body : undefined;
  const strict = outerLayout.traits.strict || saysUseStrict(statements ?? []);
  const layout = new Layout(outerLayout, new Frame(), {
    strict,
    canPause: node.async || node.generator,
    inLoop: false,
  });
  for (const name of node.params.flatMap(boundNames)) layout.declare(name, 'var');
  const stores = node.params.map((parameter) => compilePattern(parameter, layout, true));
  const restIndex = node.params.findIndex((parameter) => parameter.type === 'RestElement');
  const bind = (scope: Scope, args: readonly Value[]): Scope => {
    for (let index = 0; index < stores.length; index++)
      stores[index]?.(scope, index === restIndex ? new JsArray(args.slice(index)) : args[index]);
    return scope;
  };
  const body = statements ? compileStatements(statements, layout) : compileOperand(node.body, layout);
  const { frame } = layout;
  if (body.direct && !layout.traits.canPause)
    return (outer, activation, args) => body.direct(bind(outer.child(frame, activation), args));
  function* steps(scope: Scope, args?: readonly Value[]): Pausing<Value> {
    if (args) bind(scope, args);
    return body.direct ? body.direct(scope) : yield* body.pausing(scope);
  }
  if (!node.generator)
    return (outer, activation, args) => runAsync(outer.realm, steps(outer.child(frame, activation), args));
  if (node.async) return ({ realm }) => realm.run.unsupported('an async generator');
  return (outer, activation, args) => new JsGenerator(outer.realm, steps(bind(outer.child(frame, activation), args)));
}

function compileStatements(statements: readonly AnyNode[], layout: Layout): Code<Value> {
  const { direct, pausing } = compileBody(statements, layout);
  if (direct) return { direct: (scope) => direct(scope)?.value };
  return {
    *pausing(scope) {
      return (yield* pausing(scope))?.value;
    },
  };
}

class JsGenerator extends JsIterator {
  constructor(realm: Realm, body: Pausing<Value>) {
    let running = false;
    const advance = (sent?: Value): IteratorResult<Value, Value> => {
      if (running) fail(realm, 'TypeError', 'a generator resumes itself');
      realm.changes += 1;
      running = true;
      try {
        return body.next(sent);
      } finally {
        running = false;
      }
    };
    super({
      advance,
      next: () => {
        const step = advance();
        return step.done ? ABSENT : step.value;
      },
      close: () => {
        if (running) realm.run.unsupported('a generator that closes itself');
        try {
          body.throw(new Abandoned());
        } catch (error) {
          if (!(error instanceof Abandoned)) throw error;
        }
      },
    });
  }
}

/** What makes the function value. A method is given the object that holds it. */
export function compileFunction(
  node: FunctionNode,
  layout: Layout,
  name: string,
): (scope: Scope, home?: JsObject) => JsFunction {
  const run = compileRunner(node, layout);
  if (node.type === 'ArrowFunctionExpression')
    return (scope) => new JsFunction(name, (_, args) => run(scope, scope.activation, args));
  const constructs = !node.async && !node.generator;
  return (scope, home) => {
    const construct: Construct = (_, args, prototype) => {
      const self = new JsObject(prototype);
      const result = run(scope, { self, args }, args);
      return result instanceof JsObject || result instanceof Opaque ? result : self;
    };
    return new JsFunction(
      name,
      (_, args, self) => run(scope, { self, args, home }, args),
      constructs && !home ? construct : undefined,
    );
  };
}

export function compileFunctionExpression(node: FunctionNode, layout: Layout, name: string): Evaluator {
  if (!node.id) return compileFunction(node, layout, name);
  const named = new Layout(layout, new Frame(), layout.traits);
  named.declare(node.id.name, 'own-name');
  const create = compileFunction(node, named, node.id.name);
  return (outer) => {
    const scope = outer.child(named.frame);
    const value = create(scope);
    scope.slots[0] = value;
    return value;
  };
}
