import { type ReactElement, useMemo } from 'react';
import { useLocation } from 'wouter';
import type { LiveFleet } from '../../../core/model/api';
import type { HarnessName } from '../../../core/model/drift';
import { harnessOptions } from '../../ui/harness-options';
import { links } from '../../ui/links';
import { type Option, Select } from '../../ui/select';
import { setParameters, useParameters } from '../../ui/use-parameters';

const PERIODS: readonly Option[] = [
  ['', 'All time'],
  ['24h', 'Last 24 hours'],
  ['7d', 'Last 7 days'],
  ['30d', 'Last 30 days'],
  ['90d', 'Last 90 days'],
];

/** Chooses whose history the page shows, and how much of it. */
export function ScopeControls({
  fleet: { harnesses },
  shown,
}: {
  fleet: LiveFleet;
  shown?: HarnessName;
}): ReactElement {
  const [, navigate] = useLocation();
  const { page: _, ...filters } = useParameters();
  const { since = '' } = filters;
  const options = useMemo(() => harnessOptions(harnesses, shown), [harnesses, shown]);
  return (
    <div className="scope-controls">
      <Select
        label="Harness"
        value={shown?.harness_id}
        options={[['', 'The whole fleet'], ...options]}
        onChange={(id) => navigate(id ? links.history(id, filters) : links.drift(filters))}
      />
      <Select
        label="Period"
        value={since}
        options={PERIODS.some(([value]) => value === since) ? PERIODS : [...PERIODS, [since, `Since ${since}`]]}
        onChange={(value) => setParameters({ since: value })}
      />
    </div>
  );
}
