import { type Block, type Statement, type StatementOf, walk } from '../../../syntax/python/ast';
import { isTrue } from '../runtime/conversions';
import { iterate } from '../runtime/iteration';
import type { Value } from '../runtime/values';
import { caught, cleanUpAfter, compileEntry, compileHandlers } from './exceptions';
import { compileExpression } from './expressions';
import type { Frame, Jump, Scope } from './scope';
import { compileBlock, compileRounds, type Loop } from './statements';

/** Statements that can pause. Only a `yield` that is a statement of its own is modelled. */
type Resumable = (frame: Frame) => Generator<Value, Jump>;

function yields(statement: Statement): boolean {
  let found = false;
  walk(statement, (node) => {
    found ||= node.kind === 'yield';
    return !found && node.kind !== 'function';
  });
  return found;
}

export function compileGeneratorBlock(block: Block, scope: Scope): Resumable {
  const steps = block.map((statement) => {
    const resume = yields(statement) ? compileYielding(statement, scope) : undefined;
    return { offset: statement.offset, resume, execute: resume ? undefined : compileBlock([statement], scope) };
  });
  return function* (frame) {
    for (const { offset, resume, execute } of steps) {
      frame.py.run.offset = offset;
      frame.py.run.step();
      const jump = resume ? yield* resume(frame) : execute?.(frame);
      if (jump) return jump;
    }
    return undefined;
  };
}

function compileYielding(node: Statement, scope: Scope): Resumable | undefined {
  if (node.kind === 'expression' && node.value.kind === 'yield') {
    const { value = { kind: 'constant', value: null }, delegates } = node.value;
    const evaluate = compileExpression(value, scope);
    return function* (frame) {
      yield* delegates ? iterate(frame.py, evaluate(frame)) : [evaluate(frame)];
      return undefined;
    };
  }
  if (node.kind === 'if') {
    const test = compileExpression(node.test, scope);
    const [body, orElse] = [compileGeneratorBlock(node.body, scope), compileGeneratorBlock(node.orElse, scope)];
    return (frame) => (isTrue(frame.py, test(frame)) ? body : orElse)(frame);
  }
  if (node.kind === 'for' || node.kind === 'while') return yieldingLoop(node as Loop, scope);
  if (node.kind === 'try') return yieldingTry(node, scope);
  return node.kind === 'with' ? yieldingWith(node, scope) : undefined;
}

function yieldingLoop(node: Loop, scope: Scope): Resumable {
  const start = compileRounds(node, scope);
  const [body, orElse] = [compileGeneratorBlock(node.body, scope), compileGeneratorBlock(node.orElse, scope)];
  return function* (frame) {
    for (const nextRound = start(frame); nextRound(); ) {
      const jump = yield* body(frame);
      if (jump === 'break') return undefined;
      if (jump === 'return') return jump;
    }
    return yield* orElse(frame);
  };
}

function yieldingTry(node: StatementOf<'try'>, scope: Scope): Resumable {
  const [body, orElse] = [compileGeneratorBlock(node.body, scope), compileGeneratorBlock(node.orElse, scope)];
  const [handle, cleanup] = [compileHandlers(node.handlers, scope), compileBlock(node.cleanup, scope)];
  const attempt: Resumable = function* (frame) {
    let jump: Jump;
    try {
      jump = yield* body(frame);
    } catch (error) {
      return handle(frame, caught(frame, error));
    }
    return jump ?? (yield* orElse(frame));
  };
  return function* (frame) {
    let jump: Jump;
    try {
      jump = yield* attempt(frame);
    } catch (error) {
      return cleanUpAfter(frame, error, cleanup);
    }
    return cleanup(frame) ?? jump;
  };
}

function yieldingWith(node: StatementOf<'with'>, scope: Scope): Resumable {
  const [enter, body] = [compileEntry(node, scope), compileGeneratorBlock(node.body, scope)];
  return function* (frame) {
    const leave = enter(frame);
    let jump: Jump;
    try {
      jump = yield* body(frame);
    } catch (error) {
      return leave(caught(frame, error));
    }
    leave();
    return jump;
  };
}
