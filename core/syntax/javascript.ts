import { type Program, parse } from 'acorn';
import { transform } from 'sucrase';

const READS_PER_CHARACTER = 100;

export type ParsedJavaScript =
  /** Offsets in the tree refer to `code`, which has the same lines as the text that was given. */
  | { readonly kind: 'program'; readonly tree: Program; readonly code: string }
  | { readonly kind: 'error'; readonly message: string; readonly line: number };

/** Parses CommonJS, or else an ES module: `tree.sourceType` says which. With `asModule`, only the latter. */
export function parseJavaScript(text: string, typed: boolean, asModule: boolean): ParsedJavaScript {
  try {
    const code = typed ? withoutTypes(text) : text;
    return { kind: 'program', tree: asModule ? parseModule(code) : parseEither(code), code };
  } catch (error) {
    if (!(error instanceof Error)) throw error;

    return { kind: 'error', message: error.message.replace(/ \(\d+:\d+\)$/, ''), line: lineOf(error) };
  }
}

/** Sucrase backtracks, for exponentially long on nested arrow functions, so it gets text that counts its reads. */
function withoutTypes(text: string): string {
  let readsLeft = text.length * READS_PER_CHARACTER;
  const metered = Object.assign(Object(text), {
    charCodeAt: (index: number): number => {
      if (--readsLeft < -READS_PER_CHARACTER) throw new Error('it nests too deeply');
      return text.charCodeAt(index);
    },
  }) as string;
  return String(transform(metered, { transforms: ['typescript'], disableESTransforms: true }).code);
}

function parseModule(code: string): Program {
  return parse(code, { ecmaVersion: 'latest', sourceType: 'module' });
}

function parseEither(code: string): Program {
  try {
    return parse(code, { ecmaVersion: 'latest', sourceType: 'script', allowReturnOutsideFunction: true });
  } catch (scriptError) {
    try {
      return parseModule(code);
    } catch (moduleError) {
      throw lineOf(moduleError) > lineOf(scriptError) ? moduleError : scriptError;
    }
  }
}

function lineOf(error: unknown): number {
  return (error as { loc?: { line: number } }).loc?.line ?? 1;
}
