import {
  keepPreviousData,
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
import { type Parameters, withParameters } from '../ui/links';
import { harnessPath } from './queries';
import { request } from './request';

/** Every answer from history has a key that starts with this. */
export const DRIFT_KEY = 'drift';

const EVENTS_PER_PAGE = 25;
const MOST_POINTS = 500;

function useDrift<T>(path: string, parameters: Parameters = {}): UseQueryResult<T> {
  return useQuery({
    queryKey: [DRIFT_KEY, path, parameters],
    queryFn: () => request<T>('GET', withParameters(`/drift${path}`, parameters)),
    // A new filter keeps the last answer up until its own has come; a new subject does not.
    placeholderData: (last, query) => (query?.queryKey[1] === path ? keepPreviousData(last) : undefined),
  });
}

export function useDriftOverview(): UseQueryResult<DriftOverview> {
  return useDrift('/overview');
}

export function useFeed(filters: Parameters): UseQueryResult<DriftFeed> {
  return useDrift('', { ...filters, limit: String(EVENTS_PER_PAGE) });
}

export function useSeries(harness: string | undefined, since: string | undefined): UseQueryResult<ScoreSeries> {
  return useDrift('/series', { harness, since });
}

export function useEvent(id: string): UseQueryResult<DriftEvent> {
  return useDrift(`/events/${encodeURIComponent(id)}`);
}

export function usePoints(harnessId: string): UseQueryResult<PointList> {
  return useDrift(harnessPath(harnessId, '/points'), { limit: String(MOST_POINTS) });
}

export function useExposures(harnessId: string): UseQueryResult<Exposures> {
  return useDrift(harnessPath(harnessId, '/exposures'));
}

export function useComparison(from: string, to: string): UseQueryResult<Comparison> {
  return useDrift('/compare', { from, to });
}

export function useLastGood(harnessId: string, file: string, event: string | undefined): UseQueryResult<FileVersion> {
  return useDrift(harnessPath(harnessId, '/last-good'), { file, event });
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
