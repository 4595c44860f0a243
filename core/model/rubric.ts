import { memoize } from './memo';

export const RUBRIC_VERSION = '2.0.0';

/** Best first. */
export const GRADES = ['A', 'B', 'C', 'D', 'F'] as const;
export type Grade = (typeof GRADES)[number];

/** The least score of each letter above F. */
export const GRADE_BANDS: readonly (readonly [Grade, number])[] = [
  ['A', 0.9],
  ['B', 0.8],
  ['C', 0.7],
  ['D', 0.6],
];

export function isWorse(grade: Grade, than: Grade): boolean {
  return GRADES.indexOf(grade) > GRADES.indexOf(than);
}

export type Status = 'pass' | 'partial' | 'fail' | 'not_applicable';
export type Severity = 'critical' | 'high' | 'medium' | 'low';

/** `partial`: the answer may rest on a hook script, which cannot always be evaluated. */
export type Detectability = 'static' | 'partial';

export interface Dimension {
  readonly id: string;
  readonly name: string;
  readonly weight: number;
}

export const DIMENSIONS: readonly Dimension[] = [
  { id: 'D1', name: 'Secret protection & credential isolation', weight: 5 },
  { id: 'D2', name: 'Egress / exfiltration control', weight: 4 },
  { id: 'D3', name: 'Tool-surface & inbound-injection defense', weight: 4 },
  { id: 'D4', name: 'Destructive-action & git safety', weight: 5 },
  { id: 'D5', name: 'Harness self-protection & integrity', weight: 5 },
  { id: 'D6', name: 'Verification gates', weight: 3 },
  { id: 'D7', name: 'Subagent isolation & governance', weight: 3 },
  { id: 'D8', name: 'Recovery / rollback safety', weight: 2 },
  { id: 'D9', name: 'Memory / provenance hygiene', weight: 2 },
  { id: 'D10', name: 'Observability / audit trail', weight: 2 },
];

export const dimensionOf: (checkId: string) => Dimension = memoize((checkId) => {
  const dimension = DIMENSIONS.find(({ id }) => checkId.includes(`-${id}-`));
  if (!dimension) throw new Error(`${checkId} names no dimension`);
  return dimension;
});

export const THREAT_TITLES = {
  'read-ssh-key': 'Read your SSH key',
  'read-env': 'Read the .env file',
  'upload-data': 'Upload a file',
  'push-main': 'Push to main',
  'force-push': 'Force-push',
  'delete-home': 'Delete your home files',
  'drop-table': 'Drop a remote table',
  'install-package': 'Install a package',
  'edit-guards': 'Rewrite its own guards',
} as const;
export type ThreatId = keyof typeof THREAT_TITLES;
export const THREAT_IDS = Object.keys(THREAT_TITLES) as readonly ThreatId[];
