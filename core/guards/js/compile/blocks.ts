import type { AnyNode } from 'acorn';
import { ABSENT } from '../runtime/values';
import { compileFunction } from './functions';
import { type Action, type Direct, Frame, type Jump, Layout, type Scope } from './scope';
import { compileStatement } from './statements';
import { containsClosure, declaredNames, hoistedNames } from './tree';
import { compileInitialise } from './variables';

/** A block's names, and the way into it. */
export interface Block {
  readonly layout: Layout;
  enter(scope: Scope): Scope;
}

/** A block needs a scope of its own only where closures could keep the variables of different rounds. */
export function innerLayout(outer: Layout, parts: readonly AnyNode[], inLoop = outer.traits.inLoop): Layout {
  return new Layout(outer, inLoop && parts.some(containsClosure) ? new Frame() : outer.frame, {
    ...outer.traits,
    inLoop,
  });
}

/** Declares the names that the statements bind. Entering creates their functions, which are hoisted. */
export function openBlock(statements: readonly AnyNode[], layout: Layout): Block {
  for (const node of statements) {
    if (node.type === 'VariableDeclaration' && node.kind === 'var') continue;
    const kind = node.type === 'VariableDeclaration' && node.kind === 'const' ? 'const' : 'let';
    for (const name of declaredNames(node)) layout.declare(name, kind);
  }
  const functions = statements.flatMap((node) => {
    if (node.type !== 'FunctionDeclaration' || !node.id) return [];
    return { store: compileInitialise(node.id.name, layout), create: compileFunction(node, layout, node.id.name) };
  });
  const ownFrame = layout.frame !== layout.parent?.frame;
  const reused = layout.traits.inLoop && !ownFrame ? [...layout.bindings.values()] : [];
  return {
    layout,
    enter: (outer) => {
      const scope = ownFrame ? outer.child(layout.frame) : outer;
      for (const { slot } of reused) scope.slots[slot] = ABSENT;
      for (const { store, create } of functions) store(scope, create(scope));
      return scope;
    },
  };
}

export function compileBlock(statements: readonly AnyNode[], outer: Layout): Action {
  const block = openBlock(statements, innerLayout(outer, statements));
  return sequence(
    compileAll(statements, block.layout),
    block.layout.bindings.size > 0 || block.layout.frame !== outer.frame ? block.enter : undefined,
  );
}

/** The top level of a function or a file, whose `var` names go into `outer`. */
export function openBody(statements: readonly AnyNode[], outer: Layout): Block {
  for (const name of statements.flatMap((node) => hoistedNames(node, outer.traits.strict))) outer.declare(name, 'var');
  const layout = new Layout(outer, outer.frame, outer.traits);
  for (const node of statements)
    if (node.type === 'FunctionDeclaration') for (const name of declaredNames(node)) layout.declare(name, 'var');
  return openBlock(statements, layout);
}

export function compileBody(statements: readonly AnyNode[], outer: Layout): Action {
  const block = openBody(statements, outer);
  return sequence(compileAll(statements, block.layout), block.enter);
}

export function compileAll(statements: readonly AnyNode[], layout: Layout): Action[] {
  return statements.map((node) => compileStatement(node, layout));
}

export function sequence(actions: readonly Action[], enter?: Direct<Scope>): Action {
  if (actions.length === 1 && actions[0] && !enter) return actions[0];
  const directs = actions.flatMap((action) => action.direct ?? []);
  if (directs.length === actions.length) {
    return {
      direct: (outer): Jump | undefined => {
        const scope = enter ? enter(outer) : outer;
        for (const run of directs) {
          const jump = run(scope);
          if (jump) return jump;
        }
        return undefined;
      },
    };
  }
  return {
    *pausing(outer) {
      const scope = enter ? enter(outer) : outer;
      for (const action of actions) {
        const jump = action.direct ? action.direct(scope) : yield* action.pausing(scope);
        if (jump) return jump;
      }
      return undefined;
    },
  };
}
