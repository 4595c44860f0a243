import { INT } from '../builtins/scalars';
import { STR } from '../builtins/strings';
import { callSpecial } from '../runtime/calls';
import { areEqual } from '../runtime/comparisons';
import { raise } from '../runtime/errors';
import type { Interpreter } from '../runtime/interpreter';
import { builtin, library } from '../runtime/signatures';
import { Callable, Instance, PyClass, Tuple, type Value } from '../runtime/values';

const ENUM = new PyClass('Enum');
const AUTO = new Instance(new PyClass('auto'));

export function isEnum(type: PyClass): boolean {
  return type.inherits(ENUM);
}

/** Turns the values in the body of a class into its members. */
export function finishEnum(py: Interpreter, type: PyClass): void {
  const members: Instance[] = [];
  const valueIn = (member: Instance | undefined): Value => member?.attributes.get('value') ?? null;
  const withValue = (value: Value): Instance | undefined =>
    members.find((member) => member === value || areEqual(py, valueIn(member), value));
  const isText = type.inherits(STR);
  for (const [name, given] of type.attributes) {
    if (name.startsWith('_') || given instanceof Callable) continue;
    const isNamed = type.lineage.some((ancestor) => ancestor.name === 'StrEnum');
    const value = given !== AUTO ? given : isNamed ? name.toLowerCase() : Number(valueIn(members.at(-1))) + 1;
    const member = withValue(value) ?? new Instance(type, new Map(Object.entries({ name, value })));
    if (isText || type.inherits(INT)) {
      if (typeof value !== (isText ? 'string' : 'number')) py.run.unsupported('such a value in an enum');
      member.primitive = value as string | number;
    }
    if (!members.includes(member)) {
      callSpecial(py, member, '__init__', ...(value instanceof Tuple ? value.items : [value]));
      members.push(member);
    }
    type.attributes.set(name, member);
  }
  type.members = members;
  type.construct = builtin(
    `${type.name}(value)`,
    (_, value) => withValue(value) ?? raise('ValueError', `not a valid ${type.name}`),
  ).invoke;
}

export const ENUM_LIBRARY = library(
  { 'auto()': () => AUTO, 'unique(type)': (_, type) => type },
  {
    Enum: ENUM,
    IntEnum: () => new PyClass('IntEnum', [INT, ENUM]),
    StrEnum: () => new PyClass('StrEnum', [STR, ENUM]),
  },
);
