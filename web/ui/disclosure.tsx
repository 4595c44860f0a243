import './disclosure.css';
import { type ReactElement, type ReactNode, useEffect, useState } from 'react';
import { Icon } from './icon';
import { useReveal } from './use-reveal';

interface DisclosureProps {
  summary: ReactNode;
  /** Whether the address names this row, which opens it and brings it into view. */
  named?: boolean;
  startsOpen?: boolean;
  children: ReactNode;
}

/** A row that opens. Its content is mounted only while open, as it may fetch source files. */
export function Disclosure({ summary, named = false, startsOpen = false, children }: DisclosureProps): ReactElement {
  const [open, setOpen] = useState(named || startsOpen);
  const button = useReveal<HTMLButtonElement>(named);
  useEffect(() => {
    if (named) setOpen(true);
  }, [named]);
  return (
    <li className="disclosure">
      <button
        ref={button}
        type="button"
        className="disclosure-summary"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        {summary}
        <Icon name="down" size={14} />
      </button>
      {open && <div className="disclosure-content stack">{children}</div>}
    </li>
  );
}
