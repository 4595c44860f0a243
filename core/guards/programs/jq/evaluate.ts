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
  switch (filter.kind) {
    case 'identity':
      emit(input);
      break;
    case 'literal':
      emit(filter.value);
      break;
    case 'variable':
      emit(variableValue(scope, filter.name));
      break;
    case 'index':
      applyFilter(scope, filter.key, input, (key) =>
        applyFilter(scope, filter.target, input, (target) => emit(index(run, target, key))),
      );
      break;
    case 'slice':
      applyFilter(scope, filter.target, input, (target) =>
        emit(slice(run, target, collect(scope, filter.from, input)[0], collect(scope, filter.to, input)[0])),
      );
      break;
    case 'iterate':
      applyFilter(scope, filter.target, input, (target) => membersOf(target).forEach(emit));
      break;
    case 'array':
      emit(collect(scope, filter.body, input));
      break;
    case 'try': {
      const { values, failed } = attempt(scope, filter.body, input);
      values.forEach(emit);
      if (failed && filter.rescue) applyFilter(scope, filter.rescue, run.unknown("jq's error message"), emit);
      break;
    }
    case 'bind':
      applyFilter(scope, filter.value, input, (value) => {
        const variables = new Map(scope.variables).set(filter.name, value);
        applyFilter({ ...scope, variables }, filter.body, input, emit);
      });
      break;
    case 'if':
      applyFilter(scope, filter.test, input, (test) =>
        applyFilter(scope, isTruthy(test) ? filter.whenTrue : filter.whenFalse, input, emit),
      );
      break;
    case 'text':
      interpolate(scope, filter, input).forEach(emit);
      break;
    case 'object':
      construct(scope, filter, input).forEach(emit);
      break;
    case 'binary':
      applyOperator(scope, filter, input, emit);
      break;
    case 'call':
      outputsOfCall(scope, filter.name, filter.args, input).forEach(emit);
  }
}

function variableValue({ env, variables }: Scope, name: string): Json {
  const value = name === 'ENV' ? Object.fromEntries(env.allExported()) : variables.get(name);
  if (value === undefined) throw new UnmodelledJq();
  return value;
}

function interpolate(scope: Scope, { pieces, format }: Extract<Filter, { kind: 'text' }>, input: Json): Json[] {
  const { run } = scope;
  const shown = (value: Json): string => asText(callFunction(run, format, value, []));
  const choices = pieces.map((piece) =>
    typeof piece === 'string' ? [piece] : collect(scope, piece, input).map(shown),
  );
  // The first interpolation varies fastest.
  return combinations(run, choices.reverse()).map((texts) => run.bounded(texts.reverse().join('')));
}

function construct(scope: Scope, { entries }: Extract<Filter, { kind: 'object' }>, input: Json): JsonObject[] {
  const choices = entries.map(([keys, values]) =>
    collect(scope, keys, input).flatMap((key) =>
      collect(scope, values, input).map((value) => [asKnownString(key), value] as const),
    ),
  );
  return combinations(scope.run, choices).map((chosen) => Object.fromEntries(chosen));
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
      applyFilter(scope, left, input, (value) => applyFilter(scope, right, value, emit));
      break;
    case ',':
      applyFilter(scope, left, input, emit);
      applyFilter(scope, right, input, emit);
      break;
    case '//': {
      const { values, failed } = attempt(scope, left, input);
      // Whether `//` swallows an error depends on jq's release.
      if (failed) throw new UnmodelledJq();
      if (values.some(isTruthy)) values.filter(isTruthy).forEach(emit);
      else applyFilter(scope, right, input, emit);
      break;
    }
    case 'and':
    case 'or':
      applyFilter(scope, left, input, (first) => {
        if (isTruthy(first) === (operator === 'or')) emit(isTruthy(first));
        else applyFilter(scope, right, input, (second) => emit(isTruthy(second)));
      });
      break;
    default:
      applyFilter(scope, right, input, (second) =>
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

function outputsOfCall(scope: Scope, name: string, args: readonly Filter[], input: Json): readonly Json[] {
  const [first, second] = args;
  if (name === 'empty') return [];
  if (name === 'env') return [variableValue(scope, 'ENV')];
  if (name === 'values') return input === null ? [] : [input];
  if (TYPE_SELECTORS.has(name)) return `${typeOf(input)}s` === name ? [input] : [];
  if (name === 'recurse' && !first) {
    const members = typeof input === 'object' && input !== null ? membersOf(input) : [];
    return [input, ...members.flatMap((member) => outputsOfCall(scope, name, args, member))];
  }
  if (first && name === 'select')
    return collect(scope, first, input).flatMap((test) => (isTruthy(test) ? [input] : []));
  if (first && name === 'map') return [membersOf(input).flatMap((member) => collect(scope, first, member))];
  if (first && name === 'first') return collect(scope, first, input).slice(0, 1);
  if (first && (name === 'any' || name === 'all')) {
    const tests = (second ? collect(scope, first, input) : membersOf(input)).flatMap((member) =>
      collect(scope, second ?? first, member),
    );
    return [name === 'any' ? tests.some(isTruthy) : tests.every(isTruthy)];
  }
  const choices = args.map((argument) => collect(scope, argument, input));
  return combinations(scope.run, choices).map((values) => callFunction(scope.run, name, input, values));
}

function callFunction(run: Run, name: string, input: Json, args: readonly Json[]): Json {
  const implementation = VALUE_FUNCTIONS.get(name);
  if (!implementation) throw new UnmodelledJq();
  return implementation(run, input, args);
}
