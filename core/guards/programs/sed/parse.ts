import { memoize } from '../../../model/memo';

export interface SedCommand {
  /** Each a line number, `$` or `/regex/`; two make a range. */
  readonly addresses: readonly string[];
  readonly negated: boolean;
  readonly name: string;
  /** A label, the two sets of `y`, or the pattern, replacement and flags of `s`. */
  readonly operands: readonly string[];
  /** Where `b` and `t` jump to, and where a `{` that does not apply ends. */
  target: number;
}

const ADDRESS = String.raw`[1-9]\d*|\$|/(?:\\.|[^\\/])+/`;
const COMMAND = new RegExp(
  String.raw`[\s;]*(?:(${ADDRESS})(?:,\s*(${ADDRESS}))?)?\s*(!)?\s*(?:([dpqN}](?=\s*(?:[;\n}]|$))|\{)|([:bt]) *(\w*)|([sy])([^\\\n]))`,
  'y',
);
const BRACKET = /\[\^?\]?(?:\[:\w+:\]|[^\]])*\]/y;

/** Undefined for a script that uses more than we model. */
export const parseSed = memoize((script): readonly SedCommand[] | undefined => {
  const commands: SedCommand[] = [];
  let position = 0;
  const readUntil = (delimiter: string, isPattern: boolean): string => {
    let text = '';
    while (position < script.length && script.charAt(position) !== delimiter) {
      BRACKET.lastIndex = position;
      const token =
        (isPattern && BRACKET.exec(script)?.[0]) ||
        script.slice(position, position + (script.charAt(position) === '\\' ? 2 : 1));
      position += token.length;
      text += token === `\\${delimiter}` && delimiter !== '&' ? delimiter : token;
    }
    position += 1;
    return text;
  };
  while (/[^\s;]/.test(script.slice(position))) {
    COMMAND.lastIndex = position;
    const [whole, from, to, negated, simple, jump, label = '', edit, delimiter] = COMMAND.exec(script) ?? [];
    if (whole === undefined) return undefined;
    position += whole.length;
    const operands = delimiter
      ? [
          readUntil(delimiter, edit === 's'),
          readUntil(delimiter, false),
          /^\w*/.exec(script.slice(position))?.[0] ?? '',
        ]
      : [label];
    if (position > script.length || (edit && !isModelledEdit(edit, operands))) return undefined;
    position += operands[2]?.length ?? 0;
    if (edit && !/^\s*(?:[;\n}]|$)/.test(script.slice(position))) return undefined;
    const addresses = [from, to].filter((address) => address !== undefined);
    commands.push({
      addresses,
      negated: negated !== undefined,
      name: simple ?? jump ?? edit ?? '',
      operands,
      target: 0,
    });
  }
  return linked(commands) ? commands : undefined;
});

function isModelledEdit(name: string, [from = '', to = '', flags = '']: readonly string[]): boolean {
  if (name === 'y') return from.length === to.length && flags === '' && !(from + to).includes('\\');
  const text = `${from} ${to}`;
  const isForeign = text.match(/\\x[\da-fA-F]{2}|\\[\s\S]|\n/g)?.some((part) => /^(?:\n|\\[LUluEdoacfvx])$/.test(part));
  return from !== '' && /^(?!.*([gp]).*\1)(?:[gpiI]*|[1-9]\d*[piI]*)$/.test(flags) && !isForeign;
}

function linked(commands: readonly SedCommand[]): boolean {
  const open: SedCommand[] = [];
  for (const [index, command] of commands.entries()) {
    const [label] = command.operands;
    if (command.name === '{') open.push(command);
    else if (command.name === '}') {
      const start = open.pop();
      if (!start) return false;
      start.target = index;
    } else if (command.name === 'b' || command.name === 't') {
      command.target = label
        ? commands.findIndex(({ name, operands }) => name === ':' && operands[0] === label)
        : commands.length;
      if (command.target < 0) return false;
    }
  }
  return open.length === 0;
}
