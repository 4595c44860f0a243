import type { ThreatId } from '../../core/model/rubric';

export type SearchParameters = Readonly<Record<string, string | undefined>>;

export function withParameters(path: string, parameters: SearchParameters): string {
  const given = Object.entries(parameters).filter((entry): entry is [string, string] => Boolean(entry[1]));
  return given.length === 0 ? path : `${path}?${new URLSearchParams(given)}`;
}

function harness(id: string): string {
  return `/harnesses/${encodeURIComponent(id)}`;
}

/** The filters of a feed that leave the weakening which nobody has reviewed. */
export const TO_REVIEW: SearchParameters = { direction: 'weaker', unreviewed: 'true' };

/** The address of every page. */
export const links = {
  fleet: (filters: SearchParameters = {}): string => withParameters('/', filters),
  threats: (filters: SearchParameters = {}): string => withParameters('/threats', filters),
  dimensions: (): string => '/dimensions',
  dimension: (id: string): string => `/dimensions/${id}`,
  rubric: (filters: SearchParameters = {}): string => withParameters('/explain', filters),
  explain: (checkId: string): string => `/explain/${checkId}`,
  try: (attempt: { harness?: string; call?: string; mode?: string } = {}): string => withParameters('/try', attempt),
  servers: (): string => '/mcp',
  server: (id: string): string => `/mcp/${encodeURIComponent(id)}`,
  folders: (): string => '/folders',
  harness,
  harnessTab: (id: string, tab: string): string => `${harness(id)}/${tab}`,
  harnessCheck: (id: string, checkOrDimension: string): string => `${harness(id)}/checks/${checkOrDimension}`,
  harnessThreat: (id: string, threat: ThreatId): string => `${harness(id)}/threats/${threat}`,
  source: (id: string, { file, line }: { file: string; line?: number }): string =>
    withParameters(`${harness(id)}/source`, { file, line: line?.toString() }),
  drift: (filters: SearchParameters = {}): string => withParameters('/drift', filters),
  history: (id: string, filters: SearchParameters = {}): string => withParameters(`/drift${harness(id)}`, filters),
  event: (id: number): string => `/drift/events/${id}`,
  compare: (from: number, to: number): string => `/drift/compare?from=${from}&to=${to}`,
  lastGood: (id: string, file: string, event?: number): string =>
    withParameters(`/drift${harness(id)}/last-good`, { file, event: event?.toString() }),
};
