import './extensions.css';
import type { ReactElement } from 'react';
import { useExtensions } from '../../api/queries';
import { EmptyState, Loaded } from '../../ui/states';
import type { Subject } from '../harness/subject';
import { SkillsCard, SubagentsCard } from './definitions';
import { OverlapsCard } from './overlaps-card';
import { RoutingCard } from './routing-card';

export function ExtensionsTab({ subject: { harness } }: { subject: Subject }): ReactElement {
  const isClaude = harness.harness_type === 'claude-code';
  return (
    <Loaded query={useExtensions(harness.id)}>
      {({ subagents, skills, listing_tokens, overlaps, overlap_count }) => {
        if (subagents.length + skills.length === 0)
          return (
            <EmptyState framed icon="file" title={isClaude ? 'No subagents or skills' : 'No skills'}>
              <p>
                {isClaude ? 'Files in agents/, skills/ and commands/' : 'Skills in skills/ and .agents/skills/'} show up
                here with their tools and faults.
              </p>
            </EmptyState>
          );
        const canRoute = subagents.some(({ loaded }) => loaded);
        return (
          <div className={canRoute ? 'with-aside' : undefined}>
            <div className="stack">
              {subagents.length > 0 && <SubagentsCard harness={harness} subagents={subagents} />}
              {skills.length > 0 && <SkillsCard harness={harness} skills={skills} tokens={listing_tokens} />}
            </div>
            {canRoute && (
              <div className="stack">
                <RoutingCard harnessId={harness.id} />
                <OverlapsCard overlaps={overlaps} total={overlap_count} />
              </div>
            )}
          </div>
        );
      }}
    </Loaded>
  );
}
