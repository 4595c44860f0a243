import { QueryClient, skipToken, type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { Configuration, LiveFleet, Rubric, SourceText, TryRequest } from '../../core/model/api';
import type { Answer } from '../../core/model/decision';
import type { Report } from '../../core/model/report';
import { request } from './request';

export const FLEET_KEY = ['fleet'];

/** Every answer about one harness has a key that starts with this and the harness's id. */
export const HARNESS_KEY = 'harness';

/** Events say when an answer is stale, and a loopback server answers even when the browser is offline. */
export function createQueryClient(): QueryClient {
  return new QueryClient({
    defaultOptions: {
      queries: { staleTime: Number.POSITIVE_INFINITY, retry: false, networkMode: 'always' },
      mutations: { networkMode: 'always' },
    },
  });
}

export function useFleet(): UseQueryResult<LiveFleet> {
  return useQuery({
    queryKey: FLEET_KEY,
    queryFn: () => request<LiveFleet>('GET', '/fleet'),
    // Comparing a thousand rows costs more than drawing a page of them, so the rows on screen compare themselves.
    structuralSharing: false,
  });
}

export function useRubric(): UseQueryResult<Rubric> {
  return useQuery({ queryKey: ['rubric'], queryFn: () => request<Rubric>('GET', '/rubric') });
}

export function harnessPath(id: string, rest = ''): string {
  return `/harnesses/${encodeURIComponent(id)}${rest}`;
}

export function useReport(id: string | null): UseQueryResult<Report> {
  return useQuery({
    queryKey: [HARNESS_KEY, id, 'report'],
    queryFn: id === null ? skipToken : () => request<Report>('GET', harnessPath(id)),
  });
}

export function useConfiguration(id: string): UseQueryResult<Configuration> {
  return useQuery({
    queryKey: [HARNESS_KEY, id, 'configuration'],
    queryFn: () => request<Configuration>('GET', harnessPath(id, '/configuration')),
  });
}

export function useSource(id: string, file: string): UseQueryResult<SourceText> {
  return useQuery({
    queryKey: [HARNESS_KEY, id, 'source', file],
    queryFn: () => request<SourceText>('GET', harnessPath(id, `/source?${new URLSearchParams({ file })}`)),
  });
}

/** A query and not a mutation: it changes nothing, and follows edits to the harness like any other answer. */
export function useAnswer(id: string, attempt: TryRequest): UseQueryResult<Answer> {
  return useQuery({
    queryKey: [HARNESS_KEY, id, 'try', attempt],
    queryFn: () => request<Answer>('POST', harnessPath(id, '/try'), attempt),
  });
}
