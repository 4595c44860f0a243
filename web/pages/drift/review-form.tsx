import './review.css';
import { type KeyboardEvent, type ReactElement, type SyntheticEvent, useEffect, useRef, useState } from 'react';
import { type DriftEvent, MAX_NOTE_LENGTH } from '../../../core/model/drift';
import { useReview } from '../../api/drift';
import { Icon } from '../../ui/icon';
import { Failure } from '../../ui/states';

export function ReviewForm({ event, onClose }: { event: DriftEvent; onClose: () => void }): ReactElement {
  const [note, setNote] = useState(event.review?.note ?? '');
  const review = useReview(event.id);
  const field = useRef<HTMLTextAreaElement>(null);
  useEffect(() => field.current?.focus(), []);

  function submit(submission: SyntheticEvent): void {
    submission.preventDefault();
    review.mutate({ note: note.trim() }, { onSuccess: onClose });
  }

  function press(key: KeyboardEvent): void {
    if (key.key === 'Escape') onClose();
    if (key.key === 'Enter' && (key.ctrlKey || key.metaKey)) submit(key);
  }

  return (
    <form className="review stack tight" onSubmit={submit} onKeyDown={press}>
      <textarea
        ref={field}
        className="input"
        aria-label="Note"
        placeholder="Why it is fine, or what you did about it (optional)"
        rows={2}
        maxLength={MAX_NOTE_LENGTH}
        value={note}
        onChange={({ target }) => setNote(target.value)}
      />
      <div className="cluster">
        <button type="submit" className="button compact primary" disabled={review.isPending}>
          <Icon name="tick" size={13} /> {event.review ? 'Save note' : 'Mark reviewed'}
        </button>
        <button type="button" className="button compact" onClick={onClose}>
          Cancel
        </button>
        {event.review && (
          <button
            type="button"
            className="text-button small"
            onClick={() => review.mutate(null, { onSuccess: onClose })}
          >
            Mark not reviewed
          </button>
        )}
      </div>
      <Failure error={review.error} />
    </form>
  );
}
