import { type ReactElement, useLayoutEffect, useRef } from 'react';
import { navigate } from 'wouter/use-browser-location';
import { Icon } from './icon';
import { type Option, Select } from './select';
import { EmptyState } from './states';
import { setParameters, useParameters } from './use-parameters';

interface FilterProps {
  label: string;
  /** Its name in the address. */
  parameter: string;
  /** What the choice of no filter is called. */
  any: string;
  options: readonly Option[];
}

export function Filter({ label, parameter, any, options }: FilterProps): ReactElement {
  return (
    <Select
      label={label}
      value={useParameters()[parameter]}
      options={[['', any], ...options]}
      onChange={(value) => setParameters({ [parameter]: value })}
    />
  );
}

/** The `/` key leads here from anywhere on the page. */
export function Search({ label, parameter = 'q' }: { label: string; parameter?: string }): ReactElement {
  const value = useParameters()[parameter] ?? '';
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
        onChange={({ target }) => setParameters({ [parameter]: target.value })}
      />
      <kbd>/</kbd>
    </span>
  );
}

export function matchesWords(text: string, query = ''): boolean {
  const lowered = text.toLowerCase();
  return query
    .toLowerCase()
    .split(/\s+/)
    .every((word) => lowered.includes(word));
}

export function NoMatch({ what }: { what: string }): ReactElement {
  return (
    <EmptyState icon="search" title={`No ${what} matches`}>
      <button type="button" className="button" onClick={() => navigate(location.pathname, { replace: true })}>
        Clear filters
      </button>
    </EmptyState>
  );
}
