import './export-menu.css';
import { type ReactElement, useEffect, useId, useRef, useState } from 'react';
import { Icon } from './icon';

const FLEET_FORMATS = [
  ['html', 'HTML report', 'One file to send or print'],
  ['sarif', 'SARIF', 'For code scanning and editors'],
  ['json', 'JSON', 'For scripts'],
] as const;
const HARNESS_FORMATS = [
  ...FLEET_FORMATS,
  ['summary', 'Markdown', 'For a pull request or a ticket'],
  ['badge', 'Badge', 'An SVG for a README'],
] as const;

/** Downloads of one harness, or of the whole fleet. */
export function ExportMenu({ harnessId }: { harnessId?: string }): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const listId = useId();
  const menu = useRef<HTMLDivElement>(null);
  const button = useRef<HTMLButtonElement>(null);
  const close = (): void => {
    setOpen(false);
    button.current?.focus();
  };

  useEffect(() => {
    if (!isOpen) return undefined;
    const listening = new AbortController();
    const leave = ({ target }: Event): void => {
      if (!menu.current?.contains(target as Node)) setOpen(false);
    };
    document.addEventListener('pointerdown', leave, listening);
    document.addEventListener('focusin', leave, listening);
    document.addEventListener('keydown', ({ key }) => key === 'Escape' && close(), listening);
    return () => listening.abort();
  });

  const subject = harnessId === undefined ? 'fleet' : `harnesses/${harnessId}`;
  return (
    <div className="export-menu" ref={menu}>
      <button
        type="button"
        className="button"
        ref={button}
        aria-expanded={isOpen}
        aria-controls={listId}
        onClick={() => setOpen(!isOpen)}
      >
        <Icon name="download" size={14} /> Export
      </button>
      <ul id={listId} aria-label="Export formats" hidden={!isOpen}>
        {(harnessId === undefined ? FLEET_FORMATS : HARNESS_FORMATS).map(([format, name, use]) => (
          <li key={format}>
            <a href={`/api/${subject}/export/${format}`} download onClick={close}>
              {name} <small>{use}</small>
            </a>
          </li>
        ))}
      </ul>
    </div>
  );
}
