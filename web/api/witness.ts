import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { Testimony, WitnessView } from '../../core/model/witness';
import { DRIFT_KEY } from './drift';
import { harnessPath } from './queries';
import { request } from './request';

/** Results are kept with the history, and the server announces a new one, or an edit, as it does drift. */
export function useWitness(id: string): UseQueryResult<WitnessView> {
  return useQuery({
    queryKey: [DRIFT_KEY, 'witness', id],
    queryFn: () => request<WitnessView>('GET', harnessPath(id, '/witness')),
  });
}

/** Only a result for the harness exactly as it is graded here may settle a probe. */
export function useCurrentTestimony(id: string): Testimony | undefined {
  const { data, error } = useWitness(id);
  return (!error && data?.state === 'current' && data.testimony) || undefined;
}
