import type { Location } from '../../core/model/location';
import type { ThreatId } from '../../core/model/rubric';

export type Parameters = Readonly<Record<string, string | undefined>>;

export function withParameters(path: string, parameters: Parameters): string {
  const given = Object.entries(parameters).filter((entry): entry is [string, string] => Boolean(entry[1]));
  return given.length === 0 ? path : `${path}?${new URLSearchParams(given)}`;
}

function harness(id: string): string {
  return `/harnesses/${encodeURIComponent(id)}`;
}

/** The address of every page. */
export const links = {
  fleet: (filters: Parameters = {}): string => withParameters('/', filters),
  threats: (filters: Parameters = {}): string => withParameters('/threats', filters),
  dimension: (id: string): string => `/dimensions/${id}`,
  rubric: (filters: Parameters = {}): string => withParameters('/explain', filters),
  explain: (checkId: string): string => `/explain/${checkId}`,
  try: (attempt: { harness?: string; call?: string; mode?: string } = {}): string => withParameters('/try', attempt),
  folders: (): string => '/folders',
  harness,
  harnessChecks: (id: string): string => `${harness(id)}/checks`,
  harnessCheck: (id: string, checkOrDimension: string): string => `${harness(id)}/checks/${checkOrDimension}`,
  harnessThreats: (id: string): string => `${harness(id)}/threats`,
  harnessThreat: (id: string, threat: ThreatId): string => `${harness(id)}/threats/${threat}`,
  configuration: (id: string): string => `${harness(id)}/configuration`,
  source: (id: string, { file, line }: Location): string =>
    withParameters(`${harness(id)}/source`, { file, line: String(line) }),
};
