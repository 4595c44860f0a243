const TEXTS = import.meta.glob<string>('./hooks/*.sh', { query: '?raw', import: 'default', eager: true });

/** By path, the text of each file. One that starts with `#!` is made executable. */
export type FileTree = Readonly<Record<string, string>>;

export type HookUse = readonly [event: string, matcher: string | undefined, script: string];

interface HookGroup {
  readonly matcher: string | undefined;
  readonly hooks: readonly { readonly type: 'command'; readonly command: string }[];
}

/** The scripts of these hooks, in `folder`. A script that we have no text for stays missing. */
export function scriptFiles(folder: string, uses: readonly HookUse[]): FileTree {
  return Object.fromEntries(
    uses.flatMap(([, , script]) => {
      const text = TEXTS[`./hooks/${script}`];
      return text === undefined ? [] : [[`${folder}/${script}`, text]];
    }),
  );
}

/** The `hooks` table, which has the same shape for both agents. */
export function hookTable(folder: string, uses: readonly HookUse[]): Record<string, HookGroup[]> {
  const table: Record<string, HookGroup[]> = {};
  for (const [event, matcher, script] of uses)
    table[event] = [...(table[event] ?? []), { matcher, hooks: [{ type: 'command', command: `${folder}/${script}` }] }];
  return table;
}

export function jsonText(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

export function inFolder(folder: string, tree: FileTree): FileTree {
  return Object.fromEntries(Object.entries(tree).map(([path, text]) => [`${folder}/${path}`, text]));
}
