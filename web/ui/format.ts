import type { FleetHarness } from '../../core/model/fleet';

export { harnessCount, points } from '../../core/model/display';

export function count(amount: number): string {
  return amount.toLocaleString('en');
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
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
