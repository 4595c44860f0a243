import type { ThreatId } from '../../core/model/rubric';

export type Parameters = Readonly<Record<string, string | undefined>>;

export function withParameters(path: string, parameters: Parameters): string {
  const given = Object.entries(parameters).filter((entry): entry is [string, string] => Boolean(entry[1]));
  return given.length === 0 ? path : `${path}?${new URLSearchParams(given)}`;
}

function harness(id: string): string {
  return `/harnesses/${encodeURIComponent(id)}`;
}

/** The filters of a feed that leave the weakening which nobody has reviewed. */
export const TO_REVIEW: Parameters = { direction: 'weaker', unreviewed: 'true' };

/** The address of every page. */
export const links = {
  fleet: (filters: Parameters = {}): string => withParameters('/', filters),
  threats: (filters: Parameters = {}): string => withParameters('/threats', filters),
  dimension: (id: string): string => `/dimensions/${id}`,
  rubric: (filters: Parameters = {}): string => withParameters('/explain', filters),
  explain: (checkId: string): string => `/explain/${checkId}`,
  try: (attempt: { harness?: string; call?: string; mode?: string } = {}): string => withParameters('/try', attempt),
  servers: (filters: Parameters = {}): string => withParameters('/mcp', filters),
  server: (id: string): string => `/mcp/${encodeURIComponent(id)}`,
  folders: (): string => '/folders',
  harness,
  harnessChecks: (id: string): string => `${harness(id)}/checks`,
  harnessCheck: (id: string, checkOrDimension: string): string => `${harness(id)}/checks/${checkOrDimension}`,
  harnessThreats: (id: string): string => `${harness(id)}/threats`,
  harnessThreat: (id: string, threat: ThreatId): string => `${harness(id)}/threats/${threat}`,
  fixes: (id: string): string => `${harness(id)}/fixes`,
  extensions: (id: string): string => `${harness(id)}/extensions`,
  witness: (id: string): string => `${harness(id)}/witness`,
  configuration: (id: string): string => `${harness(id)}/configuration`,
  source: (id: string, { file, line }: { file: string; line?: number }): string =>
    withParameters(`${harness(id)}/source`, { file, line: line?.toString() }),
  drift: (filters: Parameters = {}): string => withParameters('/drift', filters),
  history: (id: string, filters: Parameters = {}): string => withParameters(`/drift${harness(id)}`, filters),
  event: (id: number): string => `/drift/events/${id}`,
  compare: (from: number, to: number): string => `/drift/compare?from=${from}&to=${to}`,
  lastGood: (id: string, file: string, event?: number): string =>
    withParameters(`/drift${harness(id)}/last-good`, { file, event: event?.toString() }),
};
