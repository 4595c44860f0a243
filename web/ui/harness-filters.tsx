import type { ReactElement, ReactNode } from 'react';
import { navigate } from 'wouter/use-browser-location';
import type { FleetHarness } from '../../core/model/fleet';
import { AGENT_NAMES, AGENTS } from '../../core/model/machine';
import { count } from './format';
import { type Option, Search, Select } from './inputs';
import type { Parameters } from './links';
import { EmptyState } from './states';
import { setParameters, useParameters } from './use-parameters';

const AGENT_OPTIONS: readonly Option[] = [
  ['', 'All agents'],
  ...AGENTS.map((agent): Option => [agent, AGENT_NAMES[agent]]),
];

export function matchesWords(text: string, query = ''): boolean {
  const lowered = text.toLowerCase();
  return query
    .toLowerCase()
    .split(/\s+/)
    .every((word) => lowered.includes(word));
}

export function matchesHarness({ path, posture, harness_type }: FleetHarness, { q, agent }: Parameters): boolean {
  return (!agent || harness_type === agent) && (!q || matchesWords(`${path} ${posture}`, q));
}

interface HarnessFiltersProps {
  shown: number;
  total: number;
  /** The page's own filters. */
  children?: ReactNode;
}

export function HarnessFilters({ shown, total, children }: HarnessFiltersProps): ReactElement {
  const { q, agent } = useParameters();
  return (
    <div className="toolbar">
      <h2>
        Harnesses{' '}
        <span className="muted number">{shown === total ? count(total) : `${count(shown)} of ${count(total)}`}</span>
      </h2>
      <Search label="Filter by path or mode" value={q} onChange={(value) => setParameters({ q: value })} />
      <Select
        label="Agent"
        value={agent}
        options={AGENT_OPTIONS}
        onChange={(value) => setParameters({ agent: value })}
      />
      {children}
    </div>
  );
}

export function NoMatch({ what }: { what: string }): ReactElement {
  return (
    <EmptyState icon="search" title={`No ${what} matches`}>
      <button type="button" className="button" onClick={() => navigate(location.pathname, { replace: true })}>
        Clear filters
      </button>
    </EmptyState>
  );
}
