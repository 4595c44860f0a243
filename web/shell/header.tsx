import type { ReactElement, ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import type { ServerStatus } from '../../core/model/api';
import type { Connection } from '../api/live';
import { count } from '../ui/format';
import { links } from '../ui/links';
import type { Tone } from '../ui/looks';
import { Tag } from '../ui/marks';
import { ThemeSwitch } from './theme-switch';

const SECTIONS = [
  { label: 'Fleet', href: links.fleet(), covers: /^\/(harnesses\/|$)/ },
  { label: 'Threats', href: links.threats(), covers: /^\/threats/ },
  { label: 'Drift', href: links.drift(), covers: /^\/drift/ },
  { label: 'Dimensions', href: links.dimensions(), covers: /^\/dimensions/ },
  { label: 'MCP', href: links.servers(), covers: /^\/mcp/ },
  { label: 'Explain', href: links.rubric(), covers: /^\/explain/ },
  { label: 'Try', href: links.try(), covers: /^\/try/ },
  { label: 'Folders', href: links.folders(), covers: /^\/folders/ },
];

interface HeaderProps {
  connection: Connection;
  status: ServerStatus | undefined;
}

function activity({ connection, status }: HeaderProps): [Tone, string] {
  if (connection === 'lost') return ['bad', 'Disconnected'];
  if (connection === 'connecting' || !status) return ['plain', 'Connecting'];
  if (status.unconfirmed > 0) return ['warn', `Checking saved grades: ${count(status.unconfirmed)} left`];
  if (status.discovering) return ['info', `Searching: ${count(status.found)} found`];
  if (status.pending > 0) return ['info', `Grading: ${count(status.pending)} left`];
  return status.watching === 'polling' ? ['warn', 'Polling'] : ['good', 'Live'];
}

function Progress({ status: { discovering, found, pending } }: { status: ServerStatus }): ReactNode {
  if (!discovering && pending === 0) return null;
  // While the search goes on, the total is not known.
  return (
    <progress
      className="progress"
      aria-label="Harnesses graded"
      max={found}
      value={discovering ? undefined : found - pending}
    />
  );
}

export function Header({ connection, status }: HeaderProps): ReactElement {
  const [path] = useLocation();
  const [tone, doing] = activity({ connection, status });
  return (
    <header className="header">
      <div className="header-row">
        <Link href={links.fleet()} className="brand">
          <img src="/favicon.svg" alt="" width={22} height={22} />
          Harness Scorecard
        </Link>
        <nav className="tabs" aria-label="Pages">
          {SECTIONS.map(({ label, href, covers }) => (
            <Link key={href} href={href} aria-current={covers.test(path) ? 'page' : undefined}>
              {label}
            </Link>
          ))}
        </nav>
        <div className="header-status">
          {status?.demo && (
            <Tag tone="info" title="These harnesses are made up; the grading is real">
              Demo
            </Tag>
          )}
          <span className={`activity number tone-${tone}`}>{doing}</span>
          <ThemeSwitch />
        </div>
      </div>
      {status && connection !== 'lost' && <Progress status={status} />}
    </header>
  );
}
