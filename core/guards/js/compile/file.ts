import type { AnyNode, Expression, Identifier, Literal, Program } from 'acorn';
import { memoize } from '../../../model/memo';
import { type ParsedJavaScript, parseJavaScript } from '../../../syntax/javascript';
import { compileAll, openBody, sequence } from './blocks';
import { type Action, type Direct, type Evaluator, Frame, Layout, type Scope } from './scope';
import { declaredNames, saysUseStrict } from './tree';
import { compileRead } from './variables';

const CACHED_FILES = 300;
const DEFAULT_EXPORT = '*default*';
/** They take the first slots of the outermost scope, in this order. */
const COMMON_JS_NAMES = ['require', 'module', 'exports', '__filename', '__dirname'];

/** An `import`, or an `export … from`. */
export interface Dependency {
  readonly specifier: string;
  readonly start: number;
  /** The exports that it must have. */
  readonly needs: readonly string[];
  /** The slots that hold the module for the names imported from it. */
  readonly slots: readonly number[];
  /** Exports passed on, as pairs of their name here and their name there. `*` is the whole module. */
  readonly passedOn: readonly (readonly [string, string])[];
  readonly passesAllOn: boolean;
  readonly hasAttributes: boolean;
}

export interface CompiledFile {
  readonly kind: 'file';
  readonly code: string;
  readonly isModule: boolean;
  readonly wrapper: Frame;
  /** One of CommonJS's own names that the file declares with `let`, `const` or `class`. */
  readonly redeclared: string | undefined;
  readonly dependencies: readonly Dependency[];
  readonly exports: ReadonlyMap<string, Evaluator>;
  /** Makes the file's own scope, with its functions hoisted. */
  readonly enter: Direct<Scope>;
  readonly body: Action;
}

export type Compilation = CompiledFile | Extract<ParsedJavaScript, { kind: 'error' }>;

export interface Dialect {
  readonly typed: boolean;
  readonly asModule: boolean;
  /** The value of the last statement is wanted, as with `node -p`. */
  readonly returnsLast?: boolean;
}

const compilerFor = memoize((key) =>
  memoize((text): Compilation => {
    const parsed = parseJavaScript(text, key.includes('t'), key.includes('m'));
    return parsed.kind === 'error' ? parsed : compileProgram(parsed.tree, parsed.code, key.includes('r'));
  }, CACHED_FILES),
);

export function compileFile(text: string, { typed, asModule, returnsLast }: Dialect): Compilation {
  return compilerFor(`${typed ? 't' : ''}${asModule ? 'm' : ''}${returnsLast ? 'r' : ''}`)(text);
}

function compileProgram(tree: Program, code: string, returnsLast: boolean): CompiledFile {
  const isModule = tree.sourceType === 'module';
  const traits = { strict: isModule || saysUseStrict(tree.body), canPause: isModule, inLoop: false };
  const wrapper = new Layout(undefined, new Frame(), traits);
  for (const name of COMMON_JS_NAMES) wrapper.declare(name, 'ambient');
  const top = new Layout(wrapper, new Frame(), traits);
  const dependencies = tree.body.flatMap((node) => dependencyOf(node, top) ?? []);
  const statements = tree.body.flatMap(plainStatements);
  const last = statements.at(-1);
  if (returnsLast && last?.type === 'ExpressionStatement')
    statements.splice(-1, 1, { ...last, type: 'ReturnStatement', argument: last.expression });
  const { layout, enter } = openBody(statements, top);
  const exported = tree.body.flatMap(localExports);
  return {
    kind: 'file',
    code,
    isModule,
    wrapper: wrapper.frame,
    redeclared: COMMON_JS_NAMES.find((name) => /let|const/.test(layout.bindings.get(name)?.kind ?? '')),
    dependencies,
    exports: new Map(exported.map(([name, local]) => [name, compileRead(identifier(local, tree), layout)])),
    enter: (scope) => enter(scope.child(top.frame)),
    body: sequence(compileAll(statements, layout)),
  };
}

function identifier(name: string, { start, end }: AnyNode): Identifier {
  return { type: 'Identifier', name, start, end };
}

function nameOf(node: Identifier | Literal): string {
  return node.type === 'Identifier' ? node.name : String(node.value);
}

function dependencyOf(node: AnyNode, layout: Layout): Dependency | undefined {
  if (!/^(Import|Export)/.test(node.type) || !('source' in node) || node.source?.type !== 'Literal') return undefined;
  const [needs, slots, passedOn]: [string[], number[], [string, string][]] = [[], [], []];
  if (node.type === 'ExportAllDeclaration' && node.exported) passedOn.push([nameOf(node.exported), '*']);
  for (const part of 'specifiers' in node ? node.specifiers : []) {
    if (part.type === 'ExportSpecifier') {
      passedOn.push([nameOf(part.exported), nameOf(part.local)]);
      needs.push(nameOf(part.local));
      continue;
    }
    const whole = part.type === 'ImportNamespaceSpecifier';
    const imported = whole ? undefined : part.type === 'ImportSpecifier' ? nameOf(part.imported) : 'default';
    slots.push(layout.frame.blank.length);
    layout.declare(part.local.name, 'import', imported);
    if (imported !== undefined) needs.push(imported);
  }
  const hasAttributes = 'attributes' in node && node.attributes.length > 0;
  const passesAllOn = node.type === 'ExportAllDeclaration' && !node.exported;
  return {
    specifier: String(node.source.value),
    start: node.start,
    needs,
    slots,
    passedOn,
    passesAllOn,
    hasAttributes,
  };
}

/** The statement without its `import` or `export`. */
function plainStatements(node: AnyNode): AnyNode[] {
  if (node.type === 'ImportDeclaration' || node.type === 'ExportAllDeclaration') return [];
  if (node.type === 'ExportNamedDeclaration') return node.declaration ? [node.declaration] : [];
  if (node.type !== 'ExportDefaultDeclaration') return [node];
  const { declaration, start, end } = node;
  if (declaredNames(declaration).length > 0) return [declaration];
  const init = { ...declaration, type: declaration.type.replace('Declaration', 'Expression') } as Expression;
  const declarator = { type: 'VariableDeclarator', id: identifier(DEFAULT_EXPORT, node), init, start, end } as const;
  return [{ type: 'VariableDeclaration', kind: 'const', declarations: [declarator], start, end }];
}

/** Pairs of an export's name and the variable behind it. */
function localExports(node: AnyNode): [string, string][] {
  if (node.type === 'ExportDefaultDeclaration')
    return [['default', declaredNames(node.declaration)[0] ?? DEFAULT_EXPORT]];
  if (node.type !== 'ExportNamedDeclaration' || node.source) return [];
  if (node.declaration) return declaredNames(node.declaration).map((name) => [name, name]);
  return node.specifiers.map((part) => [nameOf(part.exported), nameOf(part.local)]);
}
