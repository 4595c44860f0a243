import type { ReactElement } from 'react';
import type { LiveFleet } from '../../../core/model/api';
import { type FleetChange, useUnhide } from '../../api/mutations';
import { harnessName } from '../../ui/format';
import { Icon } from '../../ui/icon';
import { Failure } from '../../ui/states';

/** Confirms the last hiding, with a way back. */
export function HideToast({ hide, hidden }: { hide: FleetChange; hidden: LiveFleet['hidden'] }): ReactElement {
  const unhide = useUnhide();
  const harness = hidden.find(({ id }) => id === hide.variables);
  const error = hide.error ?? unhide.error;

  function dismiss(): void {
    hide.reset();
    unhide.reset();
  }

  return (
    <div role="status">
      {(harness || error) && (
        <div className="toast card">
          <Failure error={error} />
          {harness && (
            <>
              <span className="clipped">
                <strong>{harnessName(harness)}</strong> is hidden.
              </span>
              <button type="button" className="button compact" onClick={() => unhide.mutate(harness.id)}>
                Undo
              </button>
            </>
          )}
          <button type="button" className="icon-button" aria-label="Dismiss" onClick={dismiss}>
            <Icon name="close" size={14} />
          </button>
        </div>
      )}
    </div>
  );
}
