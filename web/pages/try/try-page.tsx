import './try.css';
import type { ReactElement } from 'react';
import type { LiveFleet } from '../../../core/model/api';
import { NoHarnesses } from '../../ui/no-harnesses';
import { PageHeading } from '../../ui/page-heading';
import { EmptyState } from '../../ui/states';
import { useParameters } from '../../ui/use-parameters';
import { useTitle } from '../../ui/use-title';
import { CallForm } from './call-form';
import { Decision } from './decision';

export function TryPage({ fleet }: { fleet: LiveFleet }): ReactElement {
  useTitle('Try a call');
  const { harness: named, call, mode } = useParameters();
  const { harnesses } = fleet;
  if (harnesses.length === 0) return <NoHarnesses fleet={fleet} />;
  // An address that names a missing harness must not show another one's answer.
  const usual =
    harnesses.find(({ scope, harness_type }) => scope === 'user' && harness_type === 'claude-code') ?? harnesses[0];
  const harness = named ? harnesses.find(({ id }) => id === named) : usual;
  return (
    <div className="stack reading-width">
      <PageHeading title="Try a call" lead="See how a harness decides one tool call, step by step. Nothing is run." />
      <CallForm harnesses={harnesses} harness={harness} call={call} mode={mode} />
      {harness && call ? (
        <Decision harnessId={harness.id} attempt={{ call, mode }} />
      ) : (
        <EmptyState icon="play" title={harness ? 'Type a call, or choose an example' : 'Choose a harness'}>
          <p>
            {harness
              ? 'The answer follows your edits to the harness as you save them.'
              : 'The one in this address is not in the fleet.'}
          </p>
        </EmptyState>
      )}
    </div>
  );
}
