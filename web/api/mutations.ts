import { type UseMutationResult, useMutation, useQueryClient } from '@tanstack/react-query';
import { DRIFT_KEY } from './drift';
import { FLEET_KEY } from './queries';
import { send } from './request';

export type FleetChange = UseMutationResult<Response, Error, string>;

function useFleetChange(change: (subject: string) => Promise<Response>): FleetChange {
  const client = useQueryClient();
  // History leaves hidden harnesses out too.
  const refresh = (): Promise<unknown> =>
    Promise.all([FLEET_KEY, DRIFT_KEY].map((key) => client.invalidateQueries({ queryKey: [key] })));
  return useMutation({ mutationFn: change, onSuccess: refresh });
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
