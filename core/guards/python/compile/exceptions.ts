import type { Expression, Handler, StatementOf } from '../../../syntax/python/ast';
import { Unknown } from '../../unknown';
import { getAttribute } from '../runtime/attributes';
import { call } from '../runtime/calls';
import { isTrue } from '../runtime/conversions';
import { traceOf } from '../runtime/display';
import { argumentsOf, BASE_EXCEPTION, Raised, raise, SYSTEM_EXIT, UNKNOWN_ERROR } from '../runtime/errors';
import { exitWith } from '../runtime/exits';
import type { Interpreter } from '../runtime/interpreter';
import { Instance, PyClass, Tuple, type Value } from '../runtime/values';
import { compileExpression } from './expressions';
import type { Execute, Frame, Jump, Scope } from './scope';
import { compileBlock } from './statements';
import { compileTarget } from './targets';

/** Brings the run back to this frame's file. Whatever is no Python exception, such as giving up, goes on upwards. */
export function caught({ py, module }: Frame, error: unknown): Raised {
  if (!(error instanceof Raised)) throw error;
  error.at ??= py.run.here();
  py.run.source = module.source;
  return error;
}

export function isCaughtBy(py: Interpreter, exception: Instance, type: Value): boolean {
  if (type instanceof Tuple) return type.items.some((each) => isCaughtBy(py, exception, each));
  if (type instanceof Unknown) return exception.type !== SYSTEM_EXIT && py.run.choose(type.text);
  if (!(type instanceof PyClass) || !type.inherits(BASE_EXCEPTION))
    raise('TypeError', 'catching classes that do not inherit from BaseException is not allowed');
  if (exception.type.inherits(type)) return true;
  const mightBe =
    exception.type === UNKNOWN_ERROR && !type.definedByScript && type.inherits(UNKNOWN_ERROR.bases[0] ?? type);
  return mightBe && py.run.choose(traceOf(py, argumentsOf(exception)));
}

export function compileRaise(node: Expression | undefined, cause: Expression | undefined, scope: Scope): Execute {
  const evaluate = node && compileExpression(node, scope);
  const evaluateCause = cause && compileExpression(cause, scope);
  return (frame) => {
    const { py } = frame;
    if (!evaluate) throw py.handling ?? raise('RuntimeError', 'No active exception to reraise');
    const value = evaluate(frame);
    evaluateCause?.(frame);
    if (value instanceof Unknown) raise(UNKNOWN_ERROR, value.text);
    const exception = value instanceof PyClass ? call(py, value, []) : value;
    if (!(exception instanceof Instance) || !exception.type.inherits(BASE_EXCEPTION))
      raise('TypeError', 'exceptions must derive from BaseException');
    if (exception.type === SYSTEM_EXIT) exitWith(py, argumentsOf(exception)[0] ?? null);
    throw new Raised(exception);
  };
}

/** Runs the first `except` clause that fits, or raises the exception again. */
export function compileHandlers(nodes: readonly Handler[], scope: Scope): (frame: Frame, error: Raised) => Jump {
  const handlers = nodes.map(({ type, name, body }) => ({
    type: type && compileExpression(type, scope),
    write: name === undefined ? undefined : scope.writer(name),
    body: compileBlock(body, scope),
  }));
  return (frame, error) => {
    const { py } = frame;
    const handler = handlers.find(({ type }) => !type || isCaughtBy(py, error.exception, type(frame)));
    if (!handler) throw error;
    const outer = py.handling;
    py.handling = error;
    handler.write?.(frame, error.exception);
    try {
      return handler.body(frame);
    } finally {
      py.handling = outer;
      handler.write?.(frame, undefined);
    }
  };
}

/** Runs a `finally` block on the way out of an exception, which a jump in it cancels. */
export function cleanUpAfter(frame: Frame, error: unknown, cleanup: Execute): Jump {
  const raised = caught(frame, error);
  const jump = cleanup(frame);
  if (!jump) throw raised;
  return jump;
}

export function compileTry(node: StatementOf<'try'>, scope: Scope): Execute {
  const [body, orElse] = [compileBlock(node.body, scope), compileBlock(node.orElse, scope)];
  const handle = compileHandlers(node.handlers, scope);
  const attempt: Execute = (frame) => {
    let jump: Jump;
    try {
      jump = body(frame);
    } catch (error) {
      return handle(frame, caught(frame, error));
    }
    return jump ?? orElse(frame);
  };
  if (node.cleanup.length === 0) return attempt;
  const cleanup = compileBlock(node.cleanup, scope);
  return (frame) => {
    let jump: Jump;
    try {
      jump = attempt(frame);
    } catch (error) {
      return cleanUpAfter(frame, error, cleanup);
    }
    return cleanup(frame) ?? jump;
  };
}

/** Enters a `with` block, and gives the function that leaves it. That raises the error again unless it is suppressed. */
export function compileEntry(node: StatementOf<'with'>, scope: Scope): (frame: Frame) => (error?: Raised) => undefined {
  const [evaluate, assign] = [compileExpression(node.manager, scope), node.target && compileTarget(node.target, scope)];
  return (frame) => {
    const { py } = frame;
    const manager = evaluate(frame);
    const exit = getAttribute(py, manager, '__exit__');
    const entered = call(py, getAttribute(py, manager, '__enter__'), []);
    assign?.(frame, entered);
    return (error) => {
      const answer = call(py, exit, [error?.exception.type ?? null, error?.exception ?? null, null]);
      // Unknown managers are responses, locks and temporary files, which suppress nothing.
      if (error && (manager instanceof Unknown || !isTrue(py, answer))) throw error;
    };
  };
}

export function compileWith(node: StatementOf<'with'>, scope: Scope): Execute {
  const [enter, body] = [compileEntry(node, scope), compileBlock(node.body, scope)];
  return (frame) => {
    const leave = enter(frame);
    let jump: Jump;
    try {
      jump = body(frame);
    } catch (error) {
      return leave(caught(frame, error));
    }
    leave();
    return jump;
  };
}
