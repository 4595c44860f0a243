import { wordSet } from '../../../model/words';
import type { Block, StatementOf } from '../../../syntax/python/ast';
import { Unknown } from '../../unknown';
import { finishEnum, isEnum } from '../library/enums';
import { declareFields, finishRecord, isRecordBase } from '../library/records';
import { bind, classOf, OBJECT } from '../runtime/attributes';
import { BASE_EXCEPTION } from '../runtime/errors';
import type { Interpreter } from '../runtime/interpreter';
import { builtin } from '../runtime/signatures';
import { Callable, Native, PyClass, type Value } from '../runtime/values';
import { compileItems } from './expressions';
import { type Evaluate, Scope } from './scope';
import { compileBlock } from './statements';

/** The special names that we honour, or that change nothing we model. Any other could change what a line means. */
const KNOWN_SPECIALS = wordSet(`
  __bool__ __call__ __contains__ __doc__ __enter__ __eq__ __exit__ __getitem__ __hash__ __init__ __iter__ __len__ __lt__
  __post_init__ __repr__ __setitem__ __slots__ __str__ __test__`);
/** Bases that only inform a type checker. */
const ONLY_TYPING = /^(?:abc\.ABC|typing\.(?:Generic|Protocol))(?:\[\])?$/;
const SUPER = new PyClass('super');
const OBJECT_INIT = builtin('__init__()', () => null);

function annotatedNames(body: Block): string[] {
  return body.flatMap((statement) => {
    if (statement.kind !== 'declare' || statement.target.kind !== 'name') return [];
    const type = statement.annotation.kind === 'index' ? statement.annotation.target : statement.annotation;
    return 'name' in type && type.name === 'ClassVar' ? [] : [statement.target.name];
  });
}

export function compileClass(node: StatementOf<'class'>, outer: Scope): Evaluate {
  const scope = new Scope('class', node.names, outer);
  const body = compileBlock(node.body, scope);
  const evaluateBases = compileItems(
    node.bases.filter(({ name }) => name === undefined).map(({ value }) => value),
    outer,
  );
  const annotated = annotatedNames(node.body);
  const isExotic =
    node.bases.some(({ name }) => name !== undefined && name !== 'total') ||
    [...node.names.bound].some((name) => /^(__\w+__|_missing_)$/.test(name) && !KNOWN_SPECIALS.has(name));
  return (frame) => {
    const { py } = frame;
    const written = evaluateBases(frame);
    const bases = written.filter(
      (base) => base !== OBJECT && !(base instanceof Unknown && ONLY_TYPING.test(base.name)),
    );
    const inner = frame.child();
    body(inner);
    if (isExotic || !areModelled(bases))
      return new Unknown(py.run.unknown(`the class \`${node.name}\``), node.name, true);
    const type = new PyClass(node.name, bases);
    type.definedByScript = true;
    type.frozen = bases.some((base) => base.frozen);
    type.abstract = written.some((base) =>
      base instanceof PyClass ? base.abstract : base instanceof Unknown && base.name === 'abc.ABC',
    );
    type.fields = bases.find((base) => base.fields)?.fields;
    for (const [name, slot] of scope.slots) {
      const value = inner.slots[slot];
      if (value !== undefined) type.attributes.set(name, value);
    }
    declareFields(type, annotated);
    if (isEnum(type)) finishEnum(py, type);
    inner.result = bases.some(isRecordBase) ? finishRecord(type) : type;
    return inner.result;
  };
}

function areModelled(bases: readonly Value[]): bases is PyClass[] {
  if (!bases.every((base) => base instanceof PyClass)) return false;
  if (bases.some(isEnum)) return bases.every((base) => isEnum(base) || base.name === 'str' || base.name === 'int');
  return bases.every(
    (base) => (base.definedByScript && !base.construct) || base.inherits(BASE_EXCEPTION) || isRecordBase(base),
  );
}

class Super extends Native {
  readonly type = SUPER;

  constructor(
    private readonly owner: PyClass,
    private readonly self: Value,
  ) {
    super();
  }

  override property(py: Interpreter, name: string): Value | undefined {
    const type = this.self instanceof PyClass ? this.self : classOf(this.self);
    const member = type.inherits(this.owner) ? type.find(name, type.lineage.indexOf(this.owner) + 1) : undefined;
    if (member === undefined) return name === '__init__' ? OBJECT_INIT : undefined;
    const needsInstance = member instanceof Callable && member.receives === 'instance' && this.self instanceof PyClass;
    return needsInstance ? undefined : bind(py, member, this.self, type);
  }
}

/** `super()` in a method finds its class in the frame around the method's. */
export function compileSuper(scope: Scope): Evaluate {
  return ({ py, parent, slots }) => {
    const owner = scope.parent?.kind === 'class' ? parent?.result : undefined;
    return owner instanceof PyClass ? new Super(owner, slots[0] ?? null) : py.run.unsupported('this use of `super`');
  };
}
