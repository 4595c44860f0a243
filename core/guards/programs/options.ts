export interface Options {
  /** Each flag that was given, with its values. Long flags keep their dashes. */
  readonly flags: ReadonlyMap<string, readonly string[]>;
  readonly operands: readonly string[];
  /** The last flag needs a value and has none. */
  readonly lacksValue: boolean;
}

/** Reads arguments as GNU tools do. `takesValue` holds the short flags that are followed by a value. */
export function parseOptions(args: readonly string[], takesValue = ''): Options {
  const flags = new Map<string, string[]>();
  const operands: string[] = [];
  let lacksValue = false;
  const add = (flag: string, value: string): void => void flags.set(flag, [...(flags.get(flag) ?? []), value]);
  for (let index = 0; index < args.length; index++) {
    const argument = args[index] ?? '';
    if (argument === '--') {
      operands.push(...args.slice(index + 1));
      break;
    }
    if (!argument.startsWith('-') || argument === '-') operands.push(argument);
    else if (argument.startsWith('--')) add(argument.split('=', 1)[0] ?? '', argument.slice(argument.indexOf('=') + 1));
    else {
      for (let position = 1; position < argument.length; position++) {
        const letter = argument.charAt(position);
        const hasValue = takesValue.includes(letter);
        add(letter, hasValue ? argument.slice(position + 1) || (args[++index] ?? '') : '');
        lacksValue ||= index === args.length;
        if (hasValue) break;
      }
    }
  }
  return { flags, operands, lacksValue };
}

export function hasOnlyFlags({ flags }: Options, known: string): boolean {
  for (const flag of flags.keys()) if (flag.length > 1 || !known.includes(flag)) return false;
  return true;
}

/** Whether any of these flags was given. */
export function hasFlag({ flags }: Options, ...names: readonly string[]): boolean {
  return names.some((name) => flags.has(name));
}
