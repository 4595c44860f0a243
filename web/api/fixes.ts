import { skipToken, type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { PlanWithPatch } from '../../core/model/fix';
import { HARNESS_KEY, harnessPath } from './queries';
import { request } from './request';

/** The plan for these checks, or without `only` for all. For no check at all, nothing is asked. */
export function usePlan(id: string, only?: readonly string[]): UseQueryResult<PlanWithPatch> {
  const query = only ? `?${new URLSearchParams({ only: only.join(',') })}` : '';
  return useQuery({
    queryKey: [HARNESS_KEY, id, 'fixes', query],
    queryFn: only?.length === 0 ? skipToken : () => request<PlanWithPatch>('GET', harnessPath(id, `/fixes${query}`)),
  });
}
