import type {
  AnyNode,
  CatchClause,
  FunctionDeclaration,
  IfStatement,
  SwitchStatement,
  TryStatement,
  VariableDeclaration,
} from 'acorn';
import { truthy } from '../runtime/conversions';
import { asThrown, throwValue } from '../runtime/errors';
import { strictlyEqual } from '../runtime/operators';
import { Thrown, type Value } from '../runtime/values';
import { compilePattern } from './assignments';
import { compileAll, compileBlock, innerLayout, openBlock, sequence } from './blocks';
import { compileClass } from './classes';
import { compileExpression } from './expressions';
import { Abandoned } from './functions';
import { compileLoop } from './loops';
import { compileOperand, pauses } from './pauses';
import { type Action, ancestor, asCode, type Jump, type Layout, type Scope, unsupported } from './scope';
import { boundNames } from './tree';
import { compileInitialise, compileRead } from './variables';

const NOTHING: Action = { direct: () => undefined };

/** `labels` are those written just before the statement. */
export function compileStatement(node: AnyNode, layout: Layout, labels: readonly string[] = []): Action {
  switch (node.type) {
    case 'ExpressionStatement':
      return withValue(node.expression, layout, () => undefined);
    case 'VariableDeclaration':
      return compileDeclaration(node, layout);
    case 'FunctionDeclaration':
      return node.id ? compileHoisting(node, layout) : NOTHING;
    case 'ClassDeclaration': {
      const [create, store] = [compileClass(node, layout, ''), compileInitialise(node.id?.name ?? '', layout)];
      return { direct: (scope) => void store(scope, create(scope)) };
    }
    case 'ReturnStatement':
      if (!node.argument) return jumping({ kind: 'return' });
      return withValue(node.argument, layout, (_, value) => ({ kind: 'return', value }));
    case 'ThrowStatement':
      return withValue(node.argument, layout, (scope, value) => throwValue(scope.at(node.start), value));
    case 'BreakStatement':
    case 'ContinueStatement':
      return jumping({ kind: node.type === 'BreakStatement' ? 'break' : 'continue', label: node.label?.name });
    case 'BlockStatement':
      return compileBlock(node.body, layout);
    case 'IfStatement':
      return compileIf(node, layout);
    case 'SwitchStatement':
      return compileSwitch(node, layout);
    case 'TryStatement':
      return compileTry(node, layout);
    case 'LabeledStatement': {
      const body = compileStatement(node.body, layout, [...labels, node.label.name]);
      return asCode(!body.direct, function* (scope) {
        const jump = body.direct ? body.direct(scope) : yield* body.pausing(scope);
        return jump?.kind === 'break' && jump.label === node.label.name ? undefined : jump;
      });
    }
    case 'ForStatement':
    case 'ForInStatement':
    case 'ForOfStatement':
    case 'WhileStatement':
    case 'DoWhileStatement':
      return compileLoop(node, layout, labels);
    case 'EmptyStatement':
    case 'DebuggerStatement':
      return NOTHING;
    default:
      return { direct: unsupported(node, node.type) };
  }
}

function jumping(jump: Jump): Action {
  return { direct: () => jump };
}

function withValue(
  node: AnyNode,
  layout: Layout,
  use: (scope: Scope, value: Value) => Jump | undefined,
  name = '',
): Action {
  const { direct, pausing } = compileOperand(node, layout, name);
  const { start } = node;
  if (direct) {
    return {
      direct: (scope) => {
        scope.at(start).run.step();
        return use(scope, direct(scope));
      },
    };
  }
  return {
    *pausing(scope) {
      scope.at(start).run.step();
      return use(scope, yield* pausing(scope));
    },
  };
}

function compileDeclaration({ declarations, kind }: VariableDeclaration, layout: Layout): Action {
  const actions = declarations.map(({ id, init }): Action => {
    if (kind.includes('using')) return { direct: unsupported(id, '`using`') };
    const store = compilePattern(id, layout, kind !== 'var');
    if (!init) return kind === 'var' ? NOTHING : { direct: (scope) => void store(scope, undefined) };
    return withValue(init, layout, (scope, value) => void store(scope, value), id.type === 'Identifier' ? id.name : '');
  });
  return sequence(actions);
}

/** Outside strict mode, a function declared in a block is seen after the block too. */
function compileHoisting(node: FunctionDeclaration, layout: Layout): Action {
  const { name } = node.id;
  const own = layout.bindings.get(name);
  if (!own) return { direct: unsupported(node, 'a function declared in this place') };
  if (layout.traits.strict || own.kind === 'var') return NOTHING;
  const outer = layout.parent?.resolve(name);
  if (outer?.kind !== 'var') return NOTHING;
  const hops = outer.hops + Number(layout.frame !== layout.parent?.frame);
  const value = compileRead(node.id, layout);
  return {
    direct: (scope) => {
      ancestor(scope, hops).slots[outer.slot] = value(scope);
      return undefined;
    },
  };
}

function compileIf(node: IfStatement, layout: Layout): Action {
  const yes = compileStatement(node.consequent, layout);
  const no = node.alternate ? compileStatement(node.alternate, layout) : NOTHING;
  const { start } = node.test;
  if (yes.direct && no.direct)
    return withValue(node.test, layout, (scope, value) =>
      (truthy(scope.at(start), value) ? yes.direct : no.direct)(scope),
    );
  const test = compileOperand(node.test, layout);
  return {
    *pausing(scope) {
      const value = test.direct ? test.direct(scope) : yield* test.pausing(scope);
      const branch = truthy(scope.at(start), value) ? yes : no;
      return branch.direct ? branch.direct(scope) : yield* branch.pausing(scope);
    },
  };
}

function compileSwitch(node: SwitchStatement, outer: Layout): Action {
  const subject = compileOperand(node.discriminant, outer);
  const statements = node.cases.flatMap((each) => each.consequent);
  const { layout, enter } = openBlock(statements, innerLayout(outer, node.cases));
  const tests = node.cases.map(({ test }) => test && compileExpression(test, layout));
  const bodies = node.cases.map(({ consequent }) => sequence(compileAll(consequent, layout)));
  const fallback = node.cases.findIndex(({ test }) => !test);
  return asCode(pauses(node, outer), function* (outerScope) {
    const value = subject.direct ? subject.direct(outerScope) : yield* subject.pausing(outerScope);
    const scope = enter(outerScope);
    scope.at(node.start).run.step(tests.length / 5);
    const matched = tests.findIndex((test) => test && strictlyEqual(scope.realm, value, test(scope)));
    const first = matched < 0 ? fallback : matched;
    for (const body of first < 0 ? [] : bodies.slice(first)) {
      const jump = body.direct ? body.direct(scope) : yield* body.pausing(scope);
      if (jump) return jump.kind === 'break' && jump.label === undefined ? undefined : jump;
    }
    return undefined;
  });
}

function compileTry(node: TryStatement, layout: Layout): Action {
  const guarded = node.handler ? compileCatch(node, node.handler, layout) : compileStatement(node.block, layout);
  if (!node.finalizer) return guarded;
  const finalizer = compileStatement(node.finalizer, layout);
  return asCode(pauses(node, layout), function* (scope) {
    let jump: Jump | undefined;
    let failure: Thrown | Abandoned | undefined;
    scope.realm.stage += 1;
    try {
      jump = guarded.direct ? guarded.direct(scope) : yield* guarded.pausing(scope);
    } catch (error) {
      if (!(error instanceof Thrown || error instanceof Abandoned)) throw error;
      failure = error;
    }
    scope.realm.stage += 1;
    const overriding = finalizer.direct ? finalizer.direct(scope) : yield* finalizer.pausing(scope);
    if (failure && !overriding) throw failure;
    return overriding ?? jump;
  });
}

function compileCatch(node: TryStatement, handler: CatchClause, outer: Layout): Action {
  const body = compileStatement(node.block, outer);
  const layout = innerLayout(outer, [handler]);
  for (const name of boundNames(handler.param ?? null)) layout.declare(name, 'let');
  const { enter } = openBlock([], layout);
  const store = handler.param && compilePattern(handler.param, layout, true);
  const recovery = compileStatement(handler.body, layout);
  const recoveryScope = (outerScope: Scope, error: unknown, depth: number): Scope => {
    const { value } = asThrown(error);
    const scope = enter(outerScope);
    scope.realm.stage += 1;
    scope.realm.depth = depth;
    store?.(scope, value);
    return scope;
  };
  if (body.direct && recovery.direct) {
    return {
      direct: (scope) => {
        const { depth } = scope.realm;
        scope.realm.stage += 1;
        try {
          const jump = body.direct(scope);
          scope.realm.stage += 1;
          return jump;
        } catch (error) {
          return recovery.direct(recoveryScope(scope, error, depth));
        }
      },
    };
  }
  return {
    *pausing(scope) {
      const { depth } = scope.realm;
      scope.realm.stage += 1;
      try {
        const jump = body.direct ? body.direct(scope) : yield* body.pausing(scope);
        scope.realm.stage += 1;
        return jump;
      } catch (error) {
        const inner = recoveryScope(scope, error, depth);
        return recovery.direct ? recovery.direct(inner) : yield* recovery.pausing(inner);
      }
    },
  };
}
