import { type RefObject, useEffect, useRef } from 'react';

/** Brings the element that a deep link names into view, and moves the keyboard's place to it. */
export function useReveal<T extends HTMLElement>(
  named: boolean,
  block: ScrollLogicalPosition = 'start',
): RefObject<T | null> {
  const element = useRef<T>(null);
  useEffect(() => {
    if (!named) return;
    element.current?.scrollIntoView({ block });
    element.current?.focus({ preventScroll: true });
  }, [named, block]);
  return element;
}
