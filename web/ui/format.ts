import type { FleetHarness } from '../../core/model/fleet';
import { formatLocation, type Location } from '../../core/model/location';

export { harnessCount, points } from '../../core/model/display';

const LONGEST_LINE = 2000;

export function count(amount: number): string {
  return amount.toLocaleString('en');
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Characters that take no room or reorder their neighbours could hide what a line really says. */
export function legible(line: string): string {
  const shown = line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line;
  return shown.replace(
    /\p{Cf}/gu,
    (hidden) => `‹U+${hidden.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}›`,
  );
}

/** A project's file is named from the project's root; one of a user harness keeps its `~`. */
export function shortFile(file: string): string {
  return file.replace(/^(?!~\/\.).*\/(?=\.(?:claude|codex)\/)/, '');
}

export function shortLocation({ file, line }: Location): string {
  return formatLocation({ file: shortFile(file), line });
}

/** A project goes by its folder; a harness that sits right in the home folder goes by its path. */
export function harnessName({ path }: Pick<FleetHarness, 'path'>): string {
  const name = path
    .replace(/\/\.(claude|codex)$/, '')
    .split('/')
    .at(-1);
  return !name || /^~\/\.[^/]+$/.test(path) ? path : name;
}

const SHORT_NAMES: Readonly<Record<string, string>> = {
  D1: 'Secrets',
  D2: 'Egress',
  D3: 'Tools',
  D4: 'Damage',
  D5: 'Integrity',
  D6: 'Verify',
  D7: 'Agents',
  D8: 'Recovery',
  D9: 'Memory',
  D10: 'Audit',
};

export function shortDimensionName(id: string): string {
  return SHORT_NAMES[id] ?? id;
}
