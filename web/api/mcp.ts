import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { FleetServers, ServerDetail } from '../../core/model/mcp';
import { DRIFT_KEY } from './drift';
import { request } from './request';

// A new grading and a new verification both count as drift, so these answers are kept current with history's.

export function useServers(): UseQueryResult<FleetServers> {
  return useQuery({ queryKey: [DRIFT_KEY, '/mcp'], queryFn: () => request<FleetServers>('GET', '/mcp') });
}

export function useServer(id: string): UseQueryResult<ServerDetail> {
  const path = `/mcp/${encodeURIComponent(id)}`;
  return useQuery({ queryKey: [DRIFT_KEY, path], queryFn: () => request<ServerDetail>('GET', path) });
}
