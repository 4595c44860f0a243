import type { FleetHarness } from '../../core/model/fleet';

/** Rounds down, so that a score just short of a grade's bar never reads as reaching it. */
export function points(score: number): number {
  return Math.floor(score * 100 + 1e-6);
}

export function count(amount: number): string {
  return amount.toLocaleString('en');
}

export function harnessCount(amount: number): string {
  return `${count(amount)} ${amount === 1 ? 'harness' : 'harnesses'}`;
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
