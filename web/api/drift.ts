import {
  type UseMutationResult,
  type UseQueryResult,
  useMutation,
  useQuery,
  useQueryClient,
} from '@tanstack/react-query';
import type {
  Comparison,
  DriftEvent,
  DriftFeed,
  DriftOverview,
  Exposures,
  FileVersion,
  PointList,
  ReviewRequest,
  ScoreSeries,
} from '../../core/model/drift';
import type { FleetServers, ServerDetail } from '../../core/model/mcp';
import type { Testimony, WitnessView } from '../../core/model/witness';
import { type SearchParameters, withParameters } from '../ui/links';
import { harnessPath } from './queries';
import { request } from './request';

/** Starts the key of every answer that rests on history, which also holds the results of `mcp scan` and `verify`. */
export const DRIFT_KEY = 'drift';

const EVENTS_PER_PAGE = 25;
const MOST_POINTS = 500;

function useHistory<T>(path: string, parameters: SearchParameters = {}): UseQueryResult<T> {
  return useQuery({
    queryKey: [DRIFT_KEY, path, parameters],
    queryFn: () => request<T>('GET', withParameters(path, parameters)),
    // A new filter keeps the last answer up until its own has come; a new subject does not.
    placeholderData: (last, query) => (query?.queryKey[1] === path ? last : undefined),
  });
}

export function useDriftOverview(): UseQueryResult<DriftOverview> {
  return useHistory('/drift/overview');
}

export function useFeed(filters: SearchParameters): UseQueryResult<DriftFeed> {
  return useHistory('/drift', { ...filters, limit: String(EVENTS_PER_PAGE) });
}

export function useSeries(harness: string | undefined, since: string | undefined): UseQueryResult<ScoreSeries> {
  return useHistory('/drift/series', { harness, since });
}

export function useEvent(id: string): UseQueryResult<DriftEvent> {
  return useHistory(`/drift/events/${encodeURIComponent(id)}`);
}

export function usePoints(harnessId: string): UseQueryResult<PointList> {
  return useHistory(`/drift${harnessPath(harnessId)}/points`, { limit: String(MOST_POINTS) });
}

export function useExposures(harnessId: string): UseQueryResult<Exposures> {
  return useHistory(`/drift${harnessPath(harnessId)}/exposures`);
}

export function useComparison(from: string, to: string): UseQueryResult<Comparison> {
  return useHistory('/drift/compare', { from, to });
}

export function useLastGood(harnessId: string, file: string, event: string | undefined): UseQueryResult<FileVersion> {
  return useHistory(`/drift${harnessPath(harnessId)}/last-good`, { file, event });
}

export function useServers(): UseQueryResult<FleetServers> {
  return useHistory('/mcp');
}

export function useServer(id: string): UseQueryResult<ServerDetail> {
  return useHistory(`/mcp/${encodeURIComponent(id)}`);
}

export function useWitness(harnessId: string): UseQueryResult<WitnessView> {
  return useHistory(harnessPath(harnessId, '/witness'));
}

/** Only a result for the harness exactly as it is graded here may settle a probe. */
export function useCurrentTestimony(harnessId: string): Testimony | undefined {
  const { data, error } = useWitness(harnessId);
  return (!error && data?.state === 'current' && data.testimony) || undefined;
}

/** Null takes the review back. */
export function useReview(eventId: number): UseMutationResult<DriftEvent, Error, ReviewRequest | null> {
  const client = useQueryClient();
  const path = `/drift/events/${eventId}/review`;
  return useMutation({
    mutationFn: (review) => (review ? request<DriftEvent>('PUT', path, review) : request<DriftEvent>('DELETE', path)),
    onSuccess: () => client.invalidateQueries({ queryKey: [DRIFT_KEY] }),
  });
}
