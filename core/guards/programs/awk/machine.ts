import { searchAll } from '../../patterns';
import type { Process } from '../../process';
import { type AwkProgram, type Expression, type Jump, type Place, type Statement, UnmodelledAwk } from './ast';
import { callBuiltin, formatted } from './functions';
import { compare, InputText, isTrue, numberOf, regexOf, textOf, type Value } from './values';

type Table = Map<string, Value>;
type Frame = Map<string, Value | Table>;

const ARITHMETIC: Readonly<Record<string, (left: number, right: number) => number>> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => left / right,
  '%': (left, right) => left % right,
};

/** The state of a running awk program, and what its statements do to it. */
export class Machine {
  readonly globals: Frame = new Map(Object.entries<Value>({ FS: ' ', OFS: ' ', ORS: '\n', RS: '\n', NR: 0, FNR: 0 }));
  output = '';
  status = 0;
  private locals: Frame | undefined;
  private returned: Value;
  private record = '';
  private fields: Value[] = [];

  constructor(
    readonly process: Process,
    private readonly program: AwkProgram,
  ) {}

  setRecord(text: string): void {
    this.record = text;
    this.fields = this.split(text, this.text('FS'), false);
  }

  text(name: string): string {
    return textOf(this.evaluate({ kind: 'variable', name }));
  }

  split(text: string, separator: string, isRegex: boolean): InputText[] {
    const { run } = this.process;
    run.step(text.length / 50);
    if (separator === '') throw new UnmodelledAwk();
    if (!isRegex && separator === ' ') return (text.match(/[^ \t\n]+/g) ?? []).map((piece) => new InputText(piece));
    if (text === '') return [];
    if (!isRegex && separator.length === 1) return text.split(separator).map((piece) => new InputText(piece));
    const gaps = searchAll(run, regexOf(separator), text, true).filter(([gap]) => gap !== '');
    const starts = [0, ...gaps.map((gap) => gap.index + gap[0].length)];
    return starts.map((start, index) => new InputText(text.slice(start, gaps[index]?.index)));
  }

  execute(statement: Statement): Jump | undefined {
    this.process.run.step(0.2);
    switch (statement.kind) {
      case 'block':
        for (const inner of statement.body) {
          const jump = this.execute(inner);
          if (jump) return jump;
        }
        return undefined;
      case 'expression':
        this.evaluate(statement.expression);
        return undefined;
      case 'if': {
        const branch = isTrue(this.evaluate(statement.test)) ? statement.whenTrue : statement.whenFalse;
        return branch && this.execute(branch);
      }
      case 'loop':
        while (isTrue(this.evaluate(statement.test))) {
          const jump = this.execute(statement.body);
          if (jump && jump !== 'continue') return jump === 'break' ? undefined : jump;
          if (statement.update) this.evaluate(statement.update);
        }
        return undefined;
      case 'delete':
        if (statement.key) this.table(statement.name).delete(textOf(this.evaluate(statement.key)));
        else this.table(statement.name).clear();
        return undefined;
      case 'jump':
        this.returned = statement.value && this.evaluate(statement.value);
        if (statement.to === 'exit' && statement.value) this.status = numberOf(this.returned) & 0xff;
        return statement.to;
      default:
        this.print(statement);
        return undefined;
    }
  }

  private print({ kind, args, toStderr }: Extract<Statement, { kind: 'print' | 'printf' }>): void {
    const { run, stderr } = this.process;
    const values = args.length === 0 ? [this.record] : args.map((argument) => this.evaluate(argument));
    const text =
      kind === 'printf' ? formatted(run, values) : values.map(textOf).join(this.text('OFS')) + this.text('ORS');
    if (toStderr) stderr.write(text);
    else this.output = run.bounded(this.output + text);
  }

  evaluate(expression: Expression): Value {
    switch (expression.kind) {
      case 'literal':
        return expression.value;
      case 'regex':
        return Number(this.matches(expression, this.record));
      case 'variable': {
        const value =
          expression.name === 'NF' ? this.fields.length : this.frameOf(expression.name).get(expression.name);
        if (value instanceof Map) throw new UnmodelledAwk();
        return value;
      }
      case 'field': {
        const index = this.fieldNumber(expression.index);
        return index === 0 ? new InputText(this.record) : (this.fields[index - 1] ?? '');
      }
      case 'element': {
        const [table, key] = [this.table(expression.name), textOf(this.evaluate(expression.key))];
        if (!table.has(key)) table.set(key, undefined);
        return table.get(key);
      }
      case 'unary': {
        const operand = this.evaluate(expression.operand);
        return expression.operator === '!' ? Number(!isTrue(operand)) : this.calculate(expression.operator, 0, operand);
      }
      case 'choice':
        return this.evaluate(isTrue(this.evaluate(expression.test)) ? expression.whenTrue : expression.whenFalse);
      case 'binary':
        return this.operate(expression.operator, expression.left, expression.right);
      case 'assign': {
        const { operator, givesOld } = expression;
        const given = this.evaluate(expression.value);
        const place = this.pinned(expression.place);
        const old = operator === '' ? 0 : numberOf(this.evaluate(place));
        const value = operator === '' ? given : this.calculate(operator, old, given);
        this.store(place, value);
        return givesOld ? old : value;
      }
      case 'call':
        return this.call(expression.name, expression.args);
    }
  }

  /** The same place with its key worked out, so that the key's side effects happen once. */
  pinned(place: Place): Place {
    if (place.kind === 'variable') return place;
    if (place.kind === 'field')
      return { kind: 'field', index: { kind: 'literal', value: this.fieldNumber(place.index) } };
    return { ...place, key: { kind: 'literal', value: textOf(this.evaluate(place.key)) } };
  }

  store(place: Place, value: Value): void {
    this.process.run.bounded(typeof value === 'string' ? value : '');
    if (place.kind === 'element') this.table(place.name).set(textOf(this.evaluate(place.key)), value);
    else if (place.kind === 'variable') {
      if (place.name === 'NF' || (place.name === 'RS' && this.globals.get('NR') !== 0)) throw new UnmodelledAwk();
      this.frameOf(place.name).set(place.name, value);
    } else {
      const index = this.fieldNumber(place.index);
      if (index === 0) this.setRecord(textOf(value));
      else {
        this.process.run.step(index / 10);
        this.fields[index - 1] = value;
        this.record = Array.from(this.fields, textOf).join(this.text('OFS'));
      }
    }
  }

  table(name: string): Table {
    const frame = this.frameOf(name);
    const table = frame.get(name) ?? new Map<string, Value>();
    if (!(table instanceof Map)) throw new UnmodelledAwk();
    frame.set(name, table);
    return table;
  }

  patternOf(expression: Expression): string {
    return expression.kind === 'regex' ? expression.pattern : textOf(this.evaluate(expression));
  }

  private matches(pattern: Expression, text: string): boolean {
    return this.process.run.world.regexes.exec(regexOf(this.patternOf(pattern)), text) !== null;
  }

  private frameOf(name: string): Frame {
    return this.locals?.has(name) ? this.locals : this.globals;
  }

  private fieldNumber(expression: Expression): number {
    const index = Math.trunc(numberOf(this.evaluate(expression)));
    if (index < 0) throw new UnmodelledAwk();
    return index;
  }

  private calculate(operator: string, left: Value, right: Value): number {
    const result = ARITHMETIC[operator]?.(numberOf(left), numberOf(right)) ?? Number.NaN;
    if (!Number.isFinite(result)) throw new UnmodelledAwk();
    return result;
  }

  private operate(operator: string, leftSide: Expression, rightSide: Expression): Value {
    const left = this.evaluate(leftSide);
    if (operator === '&&') return Number(isTrue(left) && isTrue(this.evaluate(rightSide)));
    if (operator === '||') return Number(isTrue(left) || isTrue(this.evaluate(rightSide)));
    if (operator.endsWith('~')) return Number(this.matches(rightSide, textOf(left)) === (operator === '~'));
    if (operator === 'in' && rightSide.kind === 'variable') return Number(this.table(rightSide.name).has(textOf(left)));
    const right = this.evaluate(rightSide);
    if (operator === '') return this.process.run.bounded(textOf(left) + textOf(right));
    if (!/[<>=]/.test(operator)) return this.calculate(operator, left, right);
    const order = compare(left, right);
    if (operator === '!=') return Number(order !== 0);
    return Number(order === 0 ? operator.endsWith('=') : operator.startsWith(order < 0 ? '<' : '>'));
  }

  /** Tables are not passed to the program's own functions: evaluating one as an argument gives up. */
  private call(name: string, args: readonly Expression[]): Value {
    const definition = this.program.functions.get(name);
    if (!definition) return callBuiltin(this, name, args);
    const { run } = this.process;
    const { locals } = this;
    const values = args.map((argument) => this.evaluate(argument));
    const frame: Frame = new Map(definition.parameters.map((parameter, index) => [parameter, values[index]]));
    this.locals = frame;
    const jump = run.within(run.source, () => this.execute(definition.body));
    this.locals = locals;
    const fillsTable = definition.parameters
      .slice(0, args.length)
      .some((parameter) => frame.get(parameter) instanceof Map);
    if (fillsTable || (jump && jump !== 'return')) throw new UnmodelledAwk();
    return jump && this.returned;
  }
}
