import type { Word, WordPart } from 'unbash';

export interface ShellWord {
  /** As written, quotes and all. */
  readonly raw: string;
  /** Without quotes, and with the variables that the line itself sets filled in. Other expansions stay as written. */
  readonly text: string;
  /** The word as a path, with `~` for the home folder. Undefined if part of it is known only at run time. */
  readonly path: string | undefined;
  readonly hasGlob: boolean;
  readonly hasVariable: boolean;
}

const HOME = /^\$(?:HOME|\{HOME\})$/;
const WORKING_DIRECTORY = /^\$(?:PWD|\{PWD\}|\(pwd\))$/;

export function flatParts(word: Word): WordPart[] {
  return (word.parts ?? []).flatMap((part): readonly WordPart[] =>
    part.type === 'DoubleQuoted' ? part.parts : [part],
  );
}

export function variableName(part: WordPart): string | undefined {
  const isVariable = part.type === 'SimpleExpansion' || part.type === 'ParameterExpansion';
  return isVariable ? part.text.replace(/^\$\{?|\}$/g, '') : undefined;
}

export function shellWord(word: Word, variables: ReadonlyMap<string, string>): ShellWord {
  const parts = flatParts(word);
  const known = parts.map((part) => ('value' in part ? part.value : variables.get(variableName(part) ?? '')));
  const text = word.parts ? parts.map((part, index) => known[index] ?? part.text).join('') : word.value;
  const first = parts[0]?.text ?? '';
  const anchor =
    known[0] !== undefined ? undefined : HOME.test(first) ? '~' : WORKING_DIRECTORY.test(first) ? '.' : undefined;
  const isKnown = known.every((value, index) => value !== undefined || (index === 0 && anchor));
  const quotedTilde = text.startsWith('~') && /^["'\\]/.test(word.text) && !first.startsWith('$');
  return {
    raw: word.text,
    text,
    path: !isKnown ? undefined : anchor ? anchor + text.slice(first.length) : quotedTilde ? `./${text}` : text,
    hasGlob: parts.some((part) => part.type === 'Glob'),
    hasVariable: parts.some((part) => variableName(part) !== undefined),
  };
}

export function literalWord(text: string): ShellWord {
  return { raw: text, text, path: text, hasGlob: false, hasVariable: false };
}
