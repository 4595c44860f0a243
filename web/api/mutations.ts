import { type UseMutationResult, useMutation, useQueryClient } from '@tanstack/react-query';
import { FLEET_KEY } from './queries';
import { send } from './request';

export type FleetChange = UseMutationResult<Response, Error, string>;

function useFleetChange(change: (subject: string) => Promise<Response>): FleetChange {
  const client = useQueryClient();
  return useMutation({ mutationFn: change, onSuccess: () => client.invalidateQueries({ queryKey: FLEET_KEY }) });
}

export function useAddFolder(): FleetChange {
  return useFleetChange((path) => send('POST', '/folders', { path }));
}

export function useRemoveFolder(): FleetChange {
  return useFleetChange((path) => send('DELETE', '/folders', { path }));
}

export function useHide(): FleetChange {
  return useFleetChange((id) => send('PUT', `/hidden/${encodeURIComponent(id)}`));
}

export function useUnhide(): FleetChange {
  return useFleetChange((id) => send('DELETE', `/hidden/${encodeURIComponent(id)}`));
}
