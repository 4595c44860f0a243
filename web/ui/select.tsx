import { type ReactElement, useLayoutEffect, useRef } from 'react';
import { Icon } from './icon';

export type Option = readonly [value: string, label: string];

interface SelectProps {
  label: string;
  id?: string;
  value: string | undefined;
  options: readonly Option[];
  onChange: (value: string) => void;
}

export function Select({ label, id, value = '', options, onChange }: SelectProps): ReactElement {
  return (
    <span className="select">
      <select
        id={id}
        className="input"
        aria-label={label}
        value={value}
        onChange={({ target }) => onChange(target.value)}
      >
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
      <Icon name="down" size={14} />
    </span>
  );
}

interface SearchProps {
  label: string;
  value: string | undefined;
  onChange: (value: string) => void;
}

/** The `/` key leads here from anywhere on the page. */
export function Search({ label, value = '', onChange }: SearchProps): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  // The key must work from the moment that the box can be seen.
  useLayoutEffect(() => {
    function focusOnSlash(event: KeyboardEvent): void {
      const typing = event.target instanceof Element && event.target.matches('input, select, textarea');
      if (event.key !== '/' || typing || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      input.current?.focus();
    }
    document.addEventListener('keydown', focusOnSlash);
    return () => document.removeEventListener('keydown', focusOnSlash);
  }, []);
  return (
    <span className="search">
      <Icon name="search" size={14} />
      <input
        ref={input}
        className="input"
        type="search"
        aria-label={label}
        aria-keyshortcuts="/"
        placeholder={label}
        spellCheck={false}
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
      <kbd>/</kbd>
    </span>
  );
}
