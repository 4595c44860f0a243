import { type Query, type QueryClient, useQueryClient } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import type { FleetEvent } from '../../core/model/api';
import { coalesce } from './coalesce';
import { DRIFT_KEY } from './drift';
import { FLEET_KEY, HARNESS_KEY } from './queries';

export type Connection = 'connecting' | 'live' | 'lost';

const REST_MILLISECONDS = 40;
/** Grading old commits changes history many times a second. */
const DRIFT_REST_MILLISECONDS = 250;
const RETRY_MILLISECONDS = 1500;

/** An answer still on its way may predate the change, and invalidating would settle for it if it is the first. */
async function refetch(client: QueryClient, predicate: (query: Query) => boolean): Promise<void> {
  await client.refetchQueries({ predicate, fetchStatus: 'fetching' }, { cancelRefetch: false });
  await client.invalidateQueries({ predicate });
}

function isFleet({ queryKey }: Query): boolean {
  return queryKey[0] === FLEET_KEY;
}

function follow(client: QueryClient, report: (connection: Connection) => void): () => void {
  let stream: EventSource | undefined;
  let retry: number | undefined;
  let changed = new Set<unknown>();

  const refreshFleet = coalesce(() => refetch(client, isFleet), REST_MILLISECONDS);
  const refreshHarnesses = coalesce(() => {
    const ids = changed;
    changed = new Set();
    return refetch(client, ({ queryKey: [kind, id] }) => kind === HARNESS_KEY && ids.has(id));
  }, REST_MILLISECONDS);

  const refreshDrift = coalesce(
    () => refetch(client, ({ queryKey }) => queryKey[0] === DRIFT_KEY),
    DRIFT_REST_MILLISECONDS,
  );

  function disconnect(): void {
    stream?.close();
    window.clearTimeout(retry);
  }

  function connect(): void {
    disconnect();
    stream = new EventSource('/api/events');
    stream.onopen = () => {
      report('live');
      refreshFleet();
      void refetch(client, (query) => !isFleet(query));
    };
    stream.onmessage = ({ data }: MessageEvent<string>) => {
      const event: FleetEvent = JSON.parse(data);
      for (const id of event.changed) changed.add(id);
      refreshFleet();
      refreshHarnesses();
      if (event.drift) refreshDrift();
    };
    stream.onerror = () => {
      disconnect();
      report('lost');
      // A stream does not tell why it failed; a request shows whether the token was refused.
      refreshFleet();
      retry = window.setTimeout(connect, RETRY_MILLISECONDS);
    };
  }

  // A browser allows six connections to a server, so tabs in the background give theirs up.
  const followVisibility = (): void => (document.hidden ? disconnect() : connect());
  document.addEventListener('visibilitychange', followVisibility);
  followVisibility();
  return () => {
    document.removeEventListener('visibilitychange', followVisibility);
    disconnect();
  };
}

/** Keeps every answer on the page current, and tells whether it can. */
export function useLiveUpdates(): Connection {
  const client = useQueryClient();
  const [connection, setConnection] = useState<Connection>('connecting');
  useEffect(() => follow(client, setConnection), [client]);
  return connection;
}
