import './shell.css';
import type { UseQueryResult } from '@tanstack/react-query';
import { type ReactElement, useLayoutEffect, useRef } from 'react';
import { useLocation } from 'wouter';
import type { LiveFleet } from '../../core/model/api';
import { type Connection, useLiveUpdates } from '../api/live';
import { useFleet } from '../api/queries';
import { hasStatus } from '../api/request';
import { Message } from '../ui/message';
import { EmptyState, Failure, Notice, Skeleton } from '../ui/states';
import { CrashGuard } from './crash-guard';
import { Header } from './header';
import { Routes } from './routes';

function Content({ query, connection }: { query: UseQueryResult<LiveFleet>; connection: Connection }): ReactElement {
  const [path] = useLocation();
  const { data: fleet } = query;
  // A query without data forgets its error during each retry, which would make the page flicker.
  const lastError = useRef(query.error);
  if (!query.isPending) lastError.current = query.error;
  const error = lastError.current;

  if (hasStatus(error, 401))
    return (
      <EmptyState page icon="lock" tone="info" title="Open the address printed in your terminal">
        <p>
          <Message text="`harness-scorecard serve` prints an address that ends in `?token=`. It lets this browser in, and it changes each time the server starts." />
        </p>
      </EmptyState>
    );
  if (!fleet && error)
    return (
      <EmptyState page icon="broken" tone="bad" title="The fleet could not be loaded">
        <Failure error={error} />
        <button type="button" className="button" onClick={() => query.refetch()}>
          Try again
        </button>
      </EmptyState>
    );
  if (!fleet)
    return (
      <>
        <Skeleton height={56} />
        <Skeleton height={300} />
        <Skeleton height={360} />
      </>
    );
  return (
    <>
      {(connection === 'lost' || error) && (
        <div className="stale-banner" role="alert">
          <Notice icon="broken" tone="bad" title="What you see may be out of date.">
            <Message
              text={
                connection === 'lost'
                  ? 'The server does not answer. We keep trying; check that `harness-scorecard serve` is still running.'
                  : (error?.message ?? '')
              }
            />
          </Notice>
        </div>
      )}
      <CrashGuard path={path}>
        <Routes fleet={fleet} />
      </CrashGuard>
    </>
  );
}

/** A harness's tabs count as one page, so that changing tabs keeps the reader's place. */
function pageOf(path: string): string {
  return /^\/harnesses\/[^/]+/.exec(path)?.[0] ?? path;
}

export function App(): ReactElement {
  const query = useFleet();
  const connection = useLiveUpdates();
  const page = pageOf(useLocation()[0]);
  const main = useRef<HTMLElement>(null);
  const shownPage = useRef(page);

  useLayoutEffect(() => {
    if (shownPage.current === page) return;
    shownPage.current = page;
    window.scrollTo(0, 0);
    if (!main.current?.contains(document.activeElement)) main.current?.focus({ preventScroll: true });
  }, [page]);

  return (
    <>
      <a className="skip-link button" href="#content">
        Skip to content
      </a>
      <Header connection={connection} status={query.data?.status} />
      <main ref={main} id="content" className="content stack" tabIndex={-1}>
        <Content query={query} connection={connection} />
      </main>
    </>
  );
}
