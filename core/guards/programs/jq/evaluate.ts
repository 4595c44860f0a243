import { isJsonArray, type Json } from '../../../model/json';
import type { Environment } from '../../process';
import type { Run } from '../../run';
import { isUncertain } from '../../unknown';
import { ASSIGNMENTS, type Filter, UnmodelledJq } from './ast';
import { outputsOfCall } from './calls';
import { updated } from './paths';
import { add, areEqual, asKey, asText, charged, compare, index, isTruthy, JqError, membersOf } from './values';

export interface Definition {
  readonly parameters: readonly string[];
  readonly body: Filter;
  readonly scope: Scope;
}

export interface Scope {
  readonly run: Run;
  readonly env: Environment;
  readonly variables: ReadonlyMap<string, Json>;
  readonly definitions?: ReadonlyMap<string, Definition>;
}

type Emit = (value: Json) => void;

const ON_NUMBERS: Readonly<Record<string, (left: number, right: number) => number>> = {
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => left / right,
  '%': (left, right) => Math.trunc(left) % Math.trunc(right),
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
      if (isPlainPath(filter)) emit(followPath(run, filter, input));
      else
        applyFilter(scope, filter.key, input, (key) =>
          applyFilter(scope, filter.target, input, (target) => emit(index(run, target, key))),
        );
      break;
    case 'slice':
      applyFilter(scope, filter.target, input, (target) =>
        emit(slice(run, target, boundOf(scope, filter.from, input), boundOf(scope, filter.to, input))),
      );
      break;
    case 'iterate':
      applyFilter(scope, filter.target, input, (target) => membersOf(target).forEach(emit));
      break;
    case 'array':
      emit(charged(run, collect(scope, filter.body, input)));
      break;
    case 'try': {
      const { values, failed } = attempt(scope, filter.body, input);
      values.forEach(emit);
      if (failed && filter.rescue) applyFilter(scope, filter.rescue, run.unknown("jq's error message"), emit);
      break;
    }
    case 'bind':
      applyFilter(scope, filter.value, input, (value) =>
        applyFilter(bound(scope, filter.name, value), filter.body, input, emit),
      );
      break;
    case 'reduce': {
      const items = collect(scope, filter.source, input);
      const step = (state: Json, item: Json): Json =>
        single(collect(bound(scope, filter.name, item), filter.update, state));
      emit(items.reduce(step, single(collect(scope, filter.start, input))));
      break;
    }
    case 'define': {
      const definitions = new Map(scope.definitions);
      const inner = { ...scope, definitions };
      definitions.set(filter.name, { parameters: filter.parameters, body: filter.body, scope: inner });
      applyFilter(inner, filter.rest, input, emit);
      break;
    }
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

/** Such as `.tool_input.command`, which has exactly one output and is most of what guards ask of jq. */
function isPlainPath(filter: Filter): boolean {
  return (
    filter.kind === 'identity' ||
    (filter.kind === 'index' && filter.key.kind === 'literal' && isPlainPath(filter.target))
  );
}

function followPath(run: Run, filter: Filter, input: Json): Json {
  if (filter.kind !== 'index' || filter.key.kind !== 'literal') return input;
  return index(run, followPath(run, filter.target, input), filter.key.value);
}

export function bound(scope: Scope, name: string, value: Json): Scope {
  return { ...scope, variables: new Map(scope.variables).set(name, value) };
}

/** For places where jq's releases differ on anything but exactly one output. */
export function single(values: readonly Json[]): Json {
  if (values.length !== 1) throw new UnmodelledJq();
  return values[0] ?? null;
}

function variableValue({ env, variables }: Scope, name: string): Json {
  const value = name === 'ENV' ? Object.fromEntries(env.allExported()) : variables.get(name);
  if (value === undefined) throw new UnmodelledJq();
  return value;
}

function interpolate(scope: Scope, { pieces, format }: Extract<Filter, { kind: 'text' }>, input: Json): Json[] {
  const { run } = scope;
  const shown = (value: Json): string => asText(single(outputsOfCall(scope, `${format}/0`, [], value)));
  const choices = pieces.map((piece) =>
    typeof piece === 'string' ? [piece] : collect(scope, piece, input).map(shown),
  );
  // The first interpolation varies fastest.
  return combinations(run, choices.reverse()).map((texts) => run.bounded(texts.reverse().join('')));
}

function construct(scope: Scope, { entries }: Extract<Filter, { kind: 'object' }>, input: Json): Json[] {
  const choices = entries.map(([keys, values]) =>
    collect(scope, keys, input).flatMap((key) =>
      collect(scope, values, input).map((value) => [asKey(key), value] as const),
    ),
  );
  return combinations(scope.run, choices).map((chosen) => charged(scope.run, Object.fromEntries(chosen)));
}

export function collect(scope: Scope, filter: Filter, input: Json): Json[] {
  const values: Json[] = [];
  applyFilter(scope, filter, input, (value) => values.push(value));
  return values;
}

/** The outputs up to the first error. */
export function attempt(scope: Scope, filter: Filter, input: Json): { values: Json[]; failed: boolean } {
  const values: Json[] = [];
  try {
    applyFilter(scope, filter, input, (value) => values.push(value));
    return { values, failed: false };
  } catch (error) {
    if (!(error instanceof JqError)) throw error;
    return { values, failed: true };
  }
}

export function combinations<T>(run: Run, choices: readonly (readonly T[])[]): T[][] {
  return choices.reduce<T[][]>(
    (heads, options) => {
      run.step(heads.length * options.length * 0.2);
      return heads.flatMap((head) => options.map((option) => [...head, option]));
    },
    [[]],
  );
}

function boundOf(scope: Scope, filter: Filter, input: Json): number | undefined {
  const value = single(collect(scope, filter, input)) ?? undefined;
  if (value !== undefined && (typeof value !== 'number' || !Number.isInteger(value))) throw new UnmodelledJq();
  return value;
}

function slice(run: Run, target: Json, from: number | undefined, to: number | undefined): Json {
  if (target === null) return null;
  if (typeof target !== 'string' && !isJsonArray(target)) throw new JqError();
  if (typeof target === 'string' && isUncertain(target)) return run.derived(target);
  if (typeof target === 'string' && /[\ud800-\udfff]/.test(target)) throw new UnmodelledJq();
  return target.slice(from, to);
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
      if (ASSIGNMENTS.includes(operator)) emit(charged(scope.run, assigned(scope, operator, left, right, input)));
      else
        applyFilter(scope, right, input, (second) =>
          applyFilter(scope, left, input, (first) => emit(combine(scope.run, operator, first, second))),
        );
  }
}

function assigned(scope: Scope, operator: string, place: Filter, filter: Filter, input: Json): Json {
  if (operator === '|=') return updated(scope, place, input, (old) => single(collect(scope, filter, old)));
  const value = single(collect(scope, filter, input));
  return updated(scope, place, input, (old) => {
    if (operator === '//=') return isTruthy(old) ? old : value;
    return operator === '=' ? value : combine(scope.run, operator.charAt(0), old, value);
  });
}

function combine(run: Run, operator: string, left: Json, right: Json): Json {
  if (operator === '+') return add(run, left, right);
  if (operator === '==' || operator === '!=') return areEqual(run, left, right) === (operator === '==');
  if (/^[<>]/.test(operator)) {
    const order = compare(left, right);
    return order === 0 ? operator.endsWith('=') : order < 0 === operator.startsWith('<');
  }
  if (operator === '-' && isJsonArray(left) && isJsonArray(right))
    return left.filter((item) => !right.some((other) => areEqual(run, item, other)));
  const result =
    typeof left === 'number' && typeof right === 'number' ? ON_NUMBERS[operator]?.(left, right) : undefined;
  if (result === undefined || !(Math.abs(result) < Number.MAX_SAFE_INTEGER)) throw new UnmodelledJq();
  return result;
}
