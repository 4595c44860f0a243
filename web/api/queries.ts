import {
  keepPreviousData,
  QueryClient,
  queryOptions,
  type UseQueryOptions,
  type UseQueryResult,
  useQuery,
} from '@tanstack/react-query';
import type { Configuration, LiveFleet, Rubric, SourceText, TryRequest } from '../../core/model/api';
import type { Answer } from '../../core/model/decision';
import type { ExtensionsAnswer, Routing } from '../../core/model/extensions';
import type { PlanWithPatch } from '../../core/model/fix';
import type { Report } from '../../core/model/report';
import { withParameters } from '../ui/links';
import { request } from './request';

export const FLEET_KEY = 'fleet';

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

export const FLEET_QUERY = queryOptions({
  queryKey: [FLEET_KEY],
  queryFn: () => request<LiveFleet>('GET', '/fleet'),
  // Comparing a thousand rows costs more than drawing a page of them, so the rows on screen compare themselves.
  structuralSharing: false,
});

export function useFleet(): UseQueryResult<LiveFleet> {
  return useQuery(FLEET_QUERY);
}

export function useRubric(): UseQueryResult<Rubric> {
  return useQuery({ queryKey: ['rubric'], queryFn: () => request<Rubric>('GET', '/rubric') });
}

export function harnessPath(id: string, rest = ''): string {
  return `/harnesses/${encodeURIComponent(id)}${rest}`;
}

/** With a `body` it is a POST, but still a query: it changes nothing, and follows edits like any other answer. */
function about<T>(id: string, rest: string, body?: object): UseQueryOptions<T> {
  return {
    queryKey: [HARNESS_KEY, id, rest, body],
    queryFn: () => request<T>(body ? 'POST' : 'GET', harnessPath(id, rest), body),
  };
}

export function useReport(id: string | undefined): UseQueryResult<Report> {
  return useQuery({ ...about<Report>(id ?? '', ''), enabled: id !== undefined });
}

export function useConfiguration(id: string): UseQueryResult<Configuration> {
  return useQuery(about<Configuration>(id, '/configuration'));
}

export function useSource(id: string, file: string): UseQueryResult<SourceText> {
  return useQuery(about<SourceText>(id, withParameters('/source', { file })));
}

export function useAnswer(id: string, attempt: TryRequest): UseQueryResult<Answer> {
  return useQuery(about<Answer>(id, '/try', attempt));
}

/** The plan for these checks, or without `only` for all. For no check at all, nothing is asked. */
export function usePlan(id: string, only?: readonly string[]): UseQueryResult<PlanWithPatch> {
  const rest = only ? `/fixes?${new URLSearchParams({ only: only.join(',') })}` : '/fixes';
  return useQuery({ ...about<PlanWithPatch>(id, rest), enabled: only?.length !== 0 });
}

export function useExtensions(id: string): UseQueryResult<ExtensionsAnswer> {
  return useQuery(about<ExtensionsAnswer>(id, '/extensions'));
}

export function useRouting(id: string, prompt: string): UseQueryResult<Routing> {
  return useQuery({ ...about<Routing>(id, '/route', { prompt }), placeholderData: keepPreviousData });
}
