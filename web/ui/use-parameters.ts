import { useMemo } from 'react';
import { navigate, useSearch } from 'wouter/use-browser-location';
import { type SearchParameters, withParameters } from './links';

/** The query string. Read raw, because wouter's own hook decodes it once too often for a call that holds a `%`. */
export function useParameters(): SearchParameters {
  const search = useSearch();
  return useMemo(() => Object.fromEntries(new URLSearchParams(search)), [search]);
}

/** Any change of filter or order starts again from the first page. */
export function setParameters(changes: SearchParameters): void {
  const current = Object.fromEntries(new URLSearchParams(location.search));
  navigate(withParameters(location.pathname, { ...current, page: undefined, ...changes }), { replace: true });
}
