import { keepPreviousData, type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { ExtensionsAnswer, Routing } from '../../core/model/extensions';
import { HARNESS_KEY, harnessPath } from './queries';
import { request } from './request';

export function useExtensions(id: string): UseQueryResult<ExtensionsAnswer> {
  return useQuery({
    queryKey: [HARNESS_KEY, id, 'extensions'],
    queryFn: () => request<ExtensionsAnswer>('GET', harnessPath(id, '/extensions')),
  });
}

export function useRouting(id: string, prompt: string): UseQueryResult<Routing> {
  return useQuery({
    queryKey: [HARNESS_KEY, id, 'route', prompt],
    queryFn: () => request<Routing>('POST', harnessPath(id, '/route'), { prompt }),
    placeholderData: keepPreviousData,
  });
}
