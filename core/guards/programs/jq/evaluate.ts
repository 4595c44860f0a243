import { isJsonArray, type Json, type JsonObject } from '../../../model/json';
import type { Environment } from '../../process';
import type { Run } from '../../run';
import { isUncertain } from '../../unknown';
import { VALUE_FUNCTIONS } from './functions';
import { type Filter, UnmodelledJq } from './parse';
import { add, areEqual, asKnownString, asText, index, isTruthy, JqError, membersOf, typeOf } from './values';

export interface Scope {
  readonly run: Run;
  readonly env: Environment;
  readonly variables: ReadonlyMap<string, Json>;
}

type Emit = (value: Json) => void;

const TYPE_SELECTORS = new Set(['strings', 'numbers', 'objects', 'arrays', 'booleans']);

const ON_NUMBERS: Readonly<Record<string, (left: number, right: number) => Json>> = {
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => left / right,
  '%': (left, right) => left % right,
  '<': (left, right) => left < right,
  '<=': (left, right) => left <= right,
  '>': (left, right) => left > right,
  '>=': (left, right) => left >= right,
};

/** Emits each output as it is made, so that those before an error still count. */
export function applyFilter(scope: Scope, filter: Filter, input: Json, emit: Emit): void {
  const { run } = scope;
  run.step(0.2);
  const outputs = (inner: Filter): Json[] => collect(scope, inner, input);
  switch (filter.kind) {
    case 'identity':
      return emit(input);
    case 'literal':
      return emit(filter.value);
    case 'variable': {
      const value =
        filter.name === 'ENV' ? Object.fromEntries(scope.env.allExported()) : scope.variables.get(filter.name);
      if (value === undefined) throw new UnmodelledJq();
      return emit(value);
    }
    case 'index':
      return applyFilter(scope, filter.target, input, (target) =>
        applyFilter(scope, filter.key, input, (key) => emit(index(run, target, key))),
      );
    case 'slice':
      return applyFilter(scope, filter.target, input, (target) =>
        emit(slice(run, target, outputs(filter.from)[0], outputs(filter.to)[0])),
      );
    case 'iterate':
      return applyFilter(scope, filter.target, input, (target) => membersOf(target).forEach(emit));
    case 'array':
      return emit(outputs(filter.body));
    case 'try': {
      const { values, failed } = attempt(scope, filter.body, input);
      values.forEach(emit);
      return failed && filter.rescue
        ? applyFilter(scope, filter.rescue, run.unknown("jq's error message"), emit)
        : undefined;
    }
    case 'bind':
      return applyFilter(scope, filter.value, input, (value) =>
        applyFilter(
          { ...scope, variables: new Map(scope.variables).set(filter.name, value) },
          filter.body,
          input,
          emit,
        ),
      );
    case 'if':
      return applyFilter(scope, filter.test, input, (test) =>
        applyFilter(scope, isTruthy(test) ? filter.whenTrue : filter.whenFalse, input, emit),
      );
    case 'text': {
      const format = (value: Json): string => asText(callFunction(run, filter.format, value, []));
      const choices = filter.pieces.map((piece) => (typeof piece === 'string' ? [piece] : outputs(piece).map(format)));
      return combinations(run, choices).forEach((pieces) => void emit(run.bounded(pieces.join(''))));
    }
    case 'object': {
      const choices = filter.entries.map(([keys, values]) =>
        outputs(keys).flatMap((key) => outputs(values).map((value) => [asKnownString(key), value] as const)),
      );
      return combinations(run, choices).forEach((entries) => void emit(Object.fromEntries(entries) as JsonObject));
    }
    case 'binary':
      return applyOperator(scope, filter, input, emit);
    case 'call':
      return applyCall(scope, filter.name, filter.args, input, emit);
  }
}

function collect(scope: Scope, filter: Filter, input: Json): Json[] {
  const values: Json[] = [];
  applyFilter(scope, filter, input, (value) => values.push(value));
  return values;
}

function attempt(scope: Scope, filter: Filter, input: Json): { values: Json[]; failed: boolean } {
  const values: Json[] = [];
  try {
    applyFilter(scope, filter, input, (value) => values.push(value));
    return { values, failed: false };
  } catch (error) {
    if (!(error instanceof JqError)) throw error;
    return { values, failed: true };
  }
}

function combinations<T>(run: Run, choices: readonly (readonly T[])[]): T[][] {
  return choices.reduce<T[][]>(
    (heads, options) => {
      run.step(heads.length * options.length * 0.2);
      return heads.flatMap((head) => options.map((option) => [...head, option]));
    },
    [[]],
  );
}

function slice(run: Run, target: Json, from: Json | undefined, to: Json | undefined): Json {
  if (target === null) return null;
  if (typeof target !== 'string' && !isJsonArray(target)) throw new JqError();
  if (typeof target === 'string' && isUncertain(target)) return run.derived(target);
  return target.slice(typeof from === 'number' ? from : undefined, typeof to === 'number' ? to : undefined);
}

function applyOperator(
  scope: Scope,
  { operator, left, right }: Extract<Filter, { kind: 'binary' }>,
  input: Json,
  emit: Emit,
): void {
  switch (operator) {
    case '|':
      return applyFilter(scope, left, input, (value) => applyFilter(scope, right, value, emit));
    case ',':
      applyFilter(scope, left, input, emit);
      return applyFilter(scope, right, input, emit);
    case '//': {
      const { values, failed } = attempt(scope, left, input);
      // Whether `//` swallows an error depends on jq's release.
      if (failed) throw new UnmodelledJq();
      return values.some(isTruthy) ? values.filter(isTruthy).forEach(emit) : applyFilter(scope, right, input, emit);
    }
    case 'and':
    case 'or':
      return applyFilter(scope, left, input, (first) =>
        isTruthy(first) === (operator === 'or')
          ? emit(isTruthy(first))
          : applyFilter(scope, right, input, (second) => emit(isTruthy(second))),
      );
    default:
      return applyFilter(scope, right, input, (second) =>
        applyFilter(scope, left, input, (first) => emit(combine(scope.run, operator, first, second))),
      );
  }
}

function combine(run: Run, operator: string, left: Json, right: Json): Json {
  if (operator === '+') return add(run, left, right);
  if (operator === '==' || operator === '!=') return areEqual(run, left, right) === (operator === '==');
  const operation = ON_NUMBERS[operator];
  if (!operation || typeof left !== 'number' || typeof right !== 'number') throw new UnmodelledJq();
  return operation(left, right);
}

function applyCall(scope: Scope, name: string, args: readonly Filter[], input: Json, emit: Emit): void {
  const [first, second] = args;
  if (name === 'empty') return;
  if (name === 'env') return emit(Object.fromEntries(scope.env.allExported()));
  if (name === 'values' || TYPE_SELECTORS.has(name))
    return (name === 'values' ? input !== null : `${typeOf(input)}s` === name) ? emit(input) : undefined;
  if (name === 'recurse' && !first) {
    emit(input);
    for (const member of typeof input === 'object' && input !== null ? membersOf(input) : [])
      applyCall(scope, name, args, member, emit);
    return;
  }
  if (first && name === 'select')
    return applyFilter(scope, first, input, (test) => (isTruthy(test) ? emit(input) : undefined));
  if (first && name === 'map') return emit(membersOf(input).flatMap((member) => collect(scope, first, member)));
  if (first && name === 'first') return collect(scope, first, input).slice(0, 1).forEach(emit);
  if (first && (name === 'any' || name === 'all')) {
    const tests = (second ? collect(scope, first, input) : membersOf(input)).flatMap((member) =>
      collect(scope, second ?? first, member),
    );
    return emit(name === 'any' ? tests.some(isTruthy) : tests.every(isTruthy));
  }
  for (const values of combinations(
    scope.run,
    args.map((argument) => collect(scope, argument, input)),
  ))
    emit(callFunction(scope.run, name, input, values));
}

function callFunction(run: Run, name: string, input: Json, args: readonly Json[]): Json {
  const implementation = VALUE_FUNCTIONS.get(name);
  if (!implementation) throw new UnmodelledJq();
  return implementation(run, input, args);
}
