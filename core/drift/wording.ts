import { basename } from 'pathe';
import { code } from '../model/words';

const LONGEST_VALUE = 200;
const LONGEST_MESSAGE = 500;
/** How many items a summary names before it counts the rest. */
export const MOST_NAMED = 3;
/** Past this many changes of one kind, they are told as one. */
export const MOST_LISTED_APART = 10;

function cut(text: string, longest: number): string {
  const line = text.replace(/\s*\n\s*/g, ' ');
  return line.length > longest ? `${line.slice(0, longest)}…` : line;
}

/** A value that is already redacted, short enough for a summary. */
export function quoted(value: string): string {
  return code(cut(value, LONGEST_VALUE));
}

/** A diagnostic's sentences as the end of a summary. */
export function phrase(message: string): string {
  return cut(message, LONGEST_MESSAGE).replace(/\.$/, '');
}

/** Every skill's file has the same name, so its folder tells them apart. */
export function fileName(file: string): string {
  return code(/[^/]+\/SKILL\.md$/.exec(file)?.[0] ?? basename(file));
}

/** A script's name reads well bare; a command needs its backticks. */
export function hookName(name: string): string {
  return /^[\w.-]+\.\w+$|^\w+ hook$/.test(name) ? name : quoted(name);
}
