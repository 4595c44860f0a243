import type { Block, Names } from './ast';
import { Cursor } from './cursor';
import { SyntaxProblem } from './problem';
import { statements } from './statements';
import { type Token, tokenize } from './tokens';

export interface ParsedModule {
  readonly body: Block;
  readonly names: Names;
}

/**
 * Parses Python, or Starlark, whose `checkTokens` throws a `SyntaxProblem` for what that language lacks.
 * A script with a syntax error guards nothing, so this parser rejects what CPython does, which editors' grammars do not.
 */
export function parsePython(
  text: string,
  checkTokens?: (tokens: readonly Token[]) => void,
): ParsedModule | SyntaxProblem {
  try {
    const tokens = tokenize(text);
    checkTokens?.(tokens);
    const cursor = new Cursor(text, tokens);
    const body = statements(cursor);
    checkFutureImports(body);
    return { body, names: cursor.scope };
  } catch (error) {
    if (error instanceof SyntaxProblem) return error;
    if (error instanceof RangeError) return new SyntaxProblem('it nests too deeply', 0, true);
    throw error;
  }
}

function checkFutureImports(body: Block): void {
  let allowed = true;
  for (const [index, statement] of body.entries()) {
    const isDocstring = index === 0 && statement.kind === 'expression' && statement.value.kind === 'constant';
    if (statement.kind !== 'import' || statement.from !== '__future__') allowed &&= isDocstring;
    else if (!allowed) throw new SyntaxProblem('`from __future__` must come first in the file', statement.offset);
  }
}
