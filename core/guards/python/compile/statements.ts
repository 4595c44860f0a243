import type { Block, Statement, StatementOf } from '../../../syntax/python/ast';
import { isTrue } from '../runtime/conversions';
import { raise } from '../runtime/errors';
import { iterate } from '../runtime/iteration';
import { compileAnnotations } from './annotations';
import { compileClass } from './classes';
import { compileRaise, compileTry, compileWith } from './exceptions';
import { compileExpression } from './expressions';
import { compileDecorated, compileFunction } from './functions';
import { compileImport } from './imports';
import { compileMatch } from './match';
import type { Execute, Frame, Scope } from './scope';
import { compileDelete, compileTarget, compileUpdate } from './targets';

/** How many rounds of a `while` loop may branch on something unknown before the path looks for the way out. */
const PATIENCE = 4;

export function compileBlock(block: Block, scope: Scope): Execute {
  const steps = block.map((statement) => ({ offset: statement.offset, execute: compileStatement(statement, scope) }));
  return (frame) => {
    const { run } = frame.py;
    for (const { offset, execute } of steps) {
      run.offset = offset;
      run.step();
      const jump = execute(frame);
      if (jump) return jump;
    }
    return undefined;
  };
}

function withoutJump(action: (frame: Frame) => unknown): Execute {
  return (frame) => {
    action(frame);
    return undefined;
  };
}

function compileStatement(node: Statement, scope: Scope): Execute {
  switch (node.kind) {
    case 'expression':
      return withoutJump(compileExpression(node.value, scope));
    case 'assign': {
      const evaluate = compileExpression(node.value, scope);
      const targets = node.targets.map((target) => compileTarget(target, scope));
      return (frame) => {
        const value = evaluate(frame);
        for (const assign of targets) assign(frame, value);
        return undefined;
      };
    }
    case 'declare': {
      const check = scope.kind === 'function' ? undefined : compileAnnotations([node.annotation], scope);
      const [evaluate, assign] = [
        node.value && compileExpression(node.value, scope),
        compileTarget(node.target, scope),
      ];
      return withoutJump((frame) => {
        if (evaluate) assign(frame, evaluate(frame));
        check?.(frame);
      });
    }
    case 'update':
      return withoutJump(compileUpdate(node, scope));
    case 'if': {
      const test = compileExpression(node.test, scope);
      const [body, orElse] = [compileBlock(node.body, scope), compileBlock(node.orElse, scope)];
      return (frame) => (isTrue(frame.py, test(frame)) ? body : orElse)(frame);
    }
    case 'while':
    case 'for':
      return compileLoop(node as Loop, scope);
    case 'try':
      return compileTry(node, scope);
    case 'with':
      return compileWith(node, scope);
    case 'match':
      return compileMatch(node, scope);
    case 'function':
    case 'class': {
      const bare = node.kind === 'class' ? compileClass(node, scope) : compileFunction(node.definition, scope);
      const evaluate = compileDecorated(node.decorators, bare, scope);
      const write = scope.writer(node.kind === 'class' ? node.name : node.definition.name);
      return withoutJump((frame) => write(frame, evaluate(frame)));
    }
    case 'return': {
      const evaluate = node.value && compileExpression(node.value, scope);
      return (frame) => {
        frame.result = evaluate ? evaluate(frame) : null;
        return 'return';
      };
    }
    case 'raise':
      return compileRaise(node.value, node.cause, scope);
    case 'assert': {
      const [test, message] = [
        compileExpression(node.test, scope),
        node.message && compileExpression(node.message, scope),
      ];
      return withoutJump((frame) => {
        if (!frame.py.launch.optimized && !isTrue(frame.py, test(frame)))
          raise('AssertionError', message?.(frame) ?? '');
      });
    }
    case 'delete':
      return withoutJump(compileDelete(node.target, scope));
    case 'import':
      return withoutJump(compileImport(node, scope));
    case 'unsupported':
      return ({ py }) => py.run.unsupported(node.what);
    default: {
      const jump = node.kind === 'pass' ? undefined : node.kind;
      return () => jump;
    }
  }
}

export type Loop = StatementOf<'for' | 'while'>;

/** Starts a loop, and gives the function that readies each round and tells whether there is one. */
export function compileRounds(node: Loop, scope: Scope): (frame: Frame) => () => boolean {
  if (node.kind !== 'for') {
    const test = compileExpression(node.test, scope);
    return (frame) => () => {
      frame.py.run.offset = node.offset;
      return isTrue(frame.py, test(frame));
    };
  }
  const [items, assign] = [compileExpression(node.items, scope), compileTarget(node.target, scope)];
  return (frame) => {
    const iterator = iterate(frame.py, items(frame))[Symbol.iterator]();
    return () => {
      frame.py.run.offset = node.offset;
      const { done, value } = iterator.next();
      if (!done) assign(frame, value);
      return !done;
    };
  };
}

function compileLoop(node: Loop, scope: Scope): Execute {
  const start = compileRounds(node, scope);
  const [body, orElse] = [compileBlock(node.body, scope), compileBlock(node.orElse, scope)];
  return (frame) => {
    const { run } = frame.py;
    const { contrary, choices } = run;
    try {
      let [branchingRounds, chosen] = [0, choices.length];
      for (const nextRound = start(frame); nextRound(); chosen = choices.length) {
        const jump = body(frame);
        if (jump === 'break') return undefined;
        if (jump === 'return') return jump;
        if (node.kind === 'while' && choices.length > chosen && ++branchingRounds >= PATIENCE)
          run.contrary = branchingRounds % 2 === 0;
      }
    } finally {
      run.contrary = contrary;
    }
    return orElse(frame);
  };
}
