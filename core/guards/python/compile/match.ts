import type { Pattern, StatementOf } from '../../../syntax/python/ast';
import { Unknown } from '../../unknown';
import { isInstance } from '../builtins/reflection';
import { findAttribute } from '../runtime/attributes';
import { areEqual, areIdentical } from '../runtime/comparisons';
import { isTrue } from '../runtime/conversions';
import { dictOf, discard, lookUp } from '../runtime/dicts';
import { Dict, PyClass, Tuple, type Value } from '../runtime/values';
import { compileExpression } from './expressions';
import type { Execute, Frame, Scope } from './scope';
import { compileBlock } from './statements';

type Matcher = (frame: Frame, subject: Value) => boolean;
type PatternOf<Kind extends Pattern['kind']> = Pattern & { readonly kind: Kind };

export function compileMatch(node: StatementOf<'match'>, scope: Scope): Execute {
  const evaluate = compileExpression(node.subject, scope);
  const cases = node.cases.map(({ pattern, guard, body }) => ({
    matches: compilePattern(pattern, scope),
    guard: guard && compileExpression(guard, scope),
    body: compileBlock(body, scope),
  }));
  return (frame) => {
    const subject = evaluate(frame);
    const chosen = cases.find(
      ({ matches, guard }) => matches(frame, subject) && (!guard || isTrue(frame.py, guard(frame))),
    );
    return chosen?.body(frame);
  };
}

function compilePattern(pattern: Pattern, scope: Scope): Matcher {
  if (pattern.kind === 'value') {
    const { value } = pattern;
    const isSingleton = value.kind === 'constant' && (value.value === null || typeof value.value === 'boolean');
    const evaluate = compileExpression(value, scope);
    return (frame, subject) => (isSingleton ? areIdentical : areEqual)(frame.py, subject, evaluate(frame));
  }
  if (pattern.kind === 'capture' || pattern.kind === 'rest') {
    const inner = pattern.kind === 'capture' && pattern.pattern ? compilePattern(pattern.pattern, scope) : undefined;
    const write = pattern.name === undefined ? undefined : scope.writer(pattern.name);
    return (frame, subject) => {
      if (inner && !inner(frame, subject)) return false;
      write?.(frame, subject);
      return true;
    };
  }
  if (pattern.kind === 'either') {
    const options = pattern.patterns.map((option) => compilePattern(option, scope));
    return (frame, subject) => options.some((matches) => matches(frame, subject));
  }
  const matches =
    pattern.kind === 'mapping'
      ? mappingMatcher(pattern, scope)
      : pattern.kind === 'instance'
        ? instanceMatcher(pattern, scope)
        : sequenceMatcher(pattern.patterns, scope);
  return (frame, subject) => {
    if (subject instanceof Unknown) frame.py.requireKnown(subject.text);
    return matches(frame, subject);
  };
}

function sequenceMatcher(patterns: readonly Pattern[], scope: Scope): Matcher {
  const matchers = patterns.map((pattern) => compilePattern(pattern, scope));
  const star = patterns.findIndex(({ kind }) => kind === 'rest');
  return (frame, subject) => {
    const items = subject instanceof Tuple ? subject.items : subject;
    if (!Array.isArray(items) || (star < 0 ? items.length !== patterns.length : items.length < patterns.length - 1))
      return false;
    const end = items.length - (patterns.length - star - 1);
    const parts: Value[] = star < 0 ? items : [...items.slice(0, star), items.slice(star, end), ...items.slice(end)];
    return matchers.every((matches, index) => matches(frame, parts[index] ?? null));
  };
}

function mappingMatcher({ entries, rest }: PatternOf<'mapping'>, scope: Scope): Matcher {
  const wanted = entries.map(([key, value]) => [compileExpression(key, scope), compilePattern(value, scope)] as const);
  const write = rest === undefined ? undefined : scope.writer(rest);
  return (frame, subject) => {
    if (!(subject instanceof Dict)) return false;
    const others = dictOf(frame.py, subject.entries.values());
    const fits = wanted.every(([key, matches]) => {
      const value = lookUp(frame.py, subject, key(frame));
      discard(frame.py, others, key(frame));
      return value !== undefined && matches(frame, value);
    });
    if (fits) write?.(frame, others);
    return fits;
  };
}

function instanceMatcher(pattern: PatternOf<'instance'>, scope: Scope): Matcher {
  const evaluate = compileExpression(pattern.type, scope);
  const fields = pattern.fields.map((field) => ({ name: field.name, matches: compilePattern(field.pattern, scope) }));
  return (frame, subject) => {
    const type = evaluate(frame);
    if (!isInstance(frame.py, subject, type)) return false;
    return fields.every(({ name, matches }, index) => {
      const isBasic = type instanceof PyClass && !type.definedByScript;
      if (name === undefined && isBasic) return matches(frame, subject);
      const attribute =
        name ?? (type as PyClass).fields?.[index]?.name ?? frame.py.run.unsupported('this class pattern');
      const value = findAttribute(frame.py, subject, attribute);
      return value !== undefined && matches(frame, value);
    });
  };
}
