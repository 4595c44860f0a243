import type { ReactElement, ReactNode } from 'react';
import type { FleetHarness } from '../../core/model/fleet';
import { AGENT_NAMES, AGENTS } from '../../core/model/machine';
import { Filter, matchesWords, Search } from './filters';
import { count } from './format';
import type { SearchParameters } from './links';
import type { Option } from './select';

const AGENT_OPTIONS = AGENTS.map((agent): Option => [agent, AGENT_NAMES[agent]]);

export function matchesHarness({ path, posture, harness_type }: FleetHarness, { q, agent }: SearchParameters): boolean {
  return (!agent || harness_type === agent) && (!q || matchesWords(`${path} ${posture}`, q));
}

interface HarnessFiltersProps {
  shown: number;
  total: number;
  /** The page's own filters. */
  children?: ReactNode;
}

export function HarnessFilters({ shown, total, children }: HarnessFiltersProps): ReactElement {
  return (
    <div className="toolbar">
      <h2>
        Harnesses{' '}
        <span className="muted number">{shown === total ? count(total) : `${count(shown)} of ${count(total)}`}</span>
      </h2>
      <Search label="Filter by path or mode" />
      <Filter label="Agent" parameter="agent" any="All agents" options={AGENT_OPTIONS} />
      {children}
    </div>
  );
}
