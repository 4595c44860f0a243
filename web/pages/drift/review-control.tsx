import './review.css';
import { type ReactElement, type ReactNode, useRef, useState } from 'react';
import type { DriftEvent, Review } from '../../../core/model/drift';
import { Icon } from '../../ui/icon';
import { Time } from '../../ui/time';
import { ReviewForm } from './review-form';

function Reviewed({ review: { at, note } }: { review: Review }): ReactElement {
  return (
    <div className="review reviewed">
      <Icon name="passed" size={14} />
      <div className="grow">
        <span className="muted">
          Reviewed <Time at={at} />
        </span>{' '}
        <bdi className="review-note">{note}</bdi>
      </div>
    </div>
  );
}

/** An event's buttons, and beside them its review or the form for one. The parent's grid places the two. */
export function ReviewControl({ event, children }: { event: DriftEvent; children?: ReactNode }): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);
  const isDue = event.direction === 'weaker' && !event.review;

  function close(): void {
    setOpen(false);
    opener.current?.focus();
  }

  return (
    <>
      <div className="review-actions">
        {children}
        <button
          ref={opener}
          type="button"
          className={`button compact review-button ${isDue ? 'due' : ''}`}
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          {event.review ? 'Edit note' : 'Review'}
        </button>
      </div>
      {isOpen ? <ReviewForm event={event} onClose={close} /> : event.review && <Reviewed review={event.review} />}
    </>
  );
}
