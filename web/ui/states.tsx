import './states.css';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { hasStatus } from '../api/request';
import { capitalised } from './format';
import { Icon, type IconName } from './icon';
import type { Tone } from './looks';
import { Message } from './message';

interface StateProps {
  icon: IconName;
  tone?: Tone;
  title: string;
  children?: ReactNode;
}

interface EmptyStateProps extends StateProps {
  /** It stands outside any card, so it needs one of its own. */
  framed?: boolean;
  /** It is all that the page holds, so its title is the page's heading. */
  page?: boolean;
}

/** Stands in for content. */
export function EmptyState({
  icon,
  tone = 'plain',
  title,
  page,
  framed = page,
  children,
}: EmptyStateProps): ReactElement {
  const Heading = page ? 'h1' : 'h2';
  return (
    <div className={`empty-state tone-${tone} ${framed ? 'card' : ''} ${page ? 'whole-page' : ''}`}>
      <span className="empty-icon">
        <Icon name={icon} size={22} />
      </span>
      <Heading>{title}</Heading>
      {children}
    </div>
  );
}

export function Notice({ icon, tone = 'plain', title, children }: StateProps): ReactElement {
  return (
    <div className={`notice tone-${tone}`}>
      <Icon name={icon} />
      <div className="grow">
        <strong>{title}</strong> {children}
      </div>
    </div>
  );
}

export function Notes({ texts }: { texts: readonly string[] }): ReactNode {
  return texts.map((text) => (
    <Notice key={text} icon="info" tone="info" title="Note:">
      <Message text={text} />
    </Notice>
  ));
}

export function Failure({ error }: { error: Error | null }): ReactNode {
  return (
    error && (
      <p className="failure" role="alert">
        <Icon name="caution" /> <Message text={capitalised(error.message)} />
      </p>
    )
  );
}

export function Skeleton({ height }: { height: number }): ReactElement {
  return <div className="skeleton" style={{ height }} role="status" aria-label="Loading" />;
}

interface LoadedProps<T> {
  query: UseQueryResult<T>;
  /** Of the placeholder. */
  height?: number;
  children: (data: T) => ReactNode;
}

/** The last answer stays up while the server is away, but not once the server has refused to repeat it. */
export function Loaded<T>({ query, height = 320, children }: LoadedProps<T>): ReactNode {
  const { data, error } = query;
  if (data !== undefined && (!error || hasStatus(error, null))) return children(data);
  if (!error) return <Skeleton height={height} />;
  return (
    <EmptyState framed icon="caution" tone="warn" title="This could not be loaded">
      <p>
        <Message text={capitalised(error.message)} />
      </p>
      <button type="button" className="button" onClick={() => query.refetch()}>
        Try again
      </button>
    </EmptyState>
  );
}
