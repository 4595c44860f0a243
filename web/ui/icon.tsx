import type { ReactElement } from 'react';

const RING = 'M8 1.75a6.25 6.25 0 1 0 0 12.5a6.25 6.25 0 0 0 0-12.5z';
const EYE =
  'M1.5 8S4 3.5 8 3.5 14.5 8 14.5 8 12 12.5 8 12.5 1.5 8 1.5 8zM8 6.25a1.75 1.75 0 1 0 0 3.5a1.75 1.75 0 0 0 0-3.5z';

const STROKES = {
  tick: 'M3.5 8.5l3 3 6-7',
  passed: `${RING}M5.4 8.2l1.8 1.8 3.4-3.8`,
  caution: 'M8 2.2l6.3 11.1H1.7zM8 6.6v2.8M8 11.3v.1',
  question: `${RING}M6.2 6.4a1.85 1.85 0 1 1 2.7 1.7c-.6.3-.9.6-.9 1.1M8 11.3v.1`,
  half: RING,
  dash: 'M5 8h6',
  info: `${RING}M8 7.5V11M8 5.1v.1`,
  right: 'M6 3.5L10.5 8 6 12.5',
  left: 'M10 3.5L5.5 8l4.5 4.5',
  down: 'M4 6l4 4 4-4',
  ascending: 'M8 13V3M4 7l4-4 4 4',
  descending: 'M8 3v10M4 9l4 4 4-4',
  close: 'M4 4l8 8M12 4l-8 8',
  search: 'M7 2.5a4.5 4.5 0 1 0 0 9a4.5 4.5 0 0 0 0-9zM10.4 10.4l3.3 3.3',
  copy: 'M5.5 5.5h8v8h-8zM10.5 3.5v-1h-8v8h1',
  hide: `${EYE}M2.5 2.5l11 11`,
  folder: 'M1.75 3.25h4.5l1.5 1.75h6.5v7.75H1.75z',
  file: 'M3.5 1.75h5.5l3.5 3.5v9h-9zM9 1.75v3.5h3.5',
  plus: 'M8 3v10M3 8h10',
  play: 'M4.5 3l8 5-8 5z',
  lock: 'M3.5 7h9v6.5h-9zM5.5 7V5a2.5 2.5 0 0 1 5 0v2',
  inherit: 'M3.5 2.5v4.5a2.5 2.5 0 0 0 2.5 2.5h7M10 6.5l3 3-3 3',
  broken: 'M6.5 4.2l.9-.9a3.2 3.2 0 0 1 5.3 3.3M9.5 11.8l-.9.9a3.2 3.2 0 0 1-5.3-3.3M2.5 2.5l11 11',
  sun: 'M8 5.25a2.75 2.75 0 1 0 0 5.5a2.75 2.75 0 0 0 0-5.5zM8 1.5v1M8 13.5v1M1.5 8h1M13.5 8h1M3.4 3.4l.7.7M11.9 11.9l.7.7M3.4 12.6l.7-.7M11.9 4.1l.7-.7',
  moon: 'M13.5 9.5A5.8 5.8 0 0 1 6.5 2.5a5.8 5.8 0 1 0 7 7z',
  screen: 'M2 3h12v8H2zM5.5 13.75h5',
  weaker: 'M1.75 4.25L6 8.5l2.5-2.5 5.5 5.5M14 7.5v4h-4',
  stronger: 'M1.75 11.75L6 7.5l2.5 2.5L14 4.5M14 8.5v-4h-4',
  onward: 'M3 8h10M9 4l4 4-4 4',
  swap: 'M2.5 5h11M10.5 2l3 3-3 3M13.5 11h-11M5.5 8l-3 3 3 3',
  history: `${RING}M8 4.75V8l2.25 1.5`,
  commit: 'M8 5.25a2.75 2.75 0 1 0 0 5.5a2.75 2.75 0 0 0 0-5.5zM1.5 8h3.75M10.75 8h3.75',
  repeat: 'M13.25 8a5.25 5.25 0 1 1-1.75-3.9L13.25 5.75M13.25 2.5v3.25H10',
  download: 'M8 2v8M4.75 7L8 10.25 11.25 7M2.5 11v2.5h11V11',
  plug: 'M6 1.75V5M10 1.75V5M4 5h8v2.5a4 4 0 0 1-8 0zM8 11.5v2.75',
  eye: EYE,
  failed: '',
} as const;

export type IconName = keyof typeof STROKES;

/** Only what gets through is drawn solid, so that danger stands out without its colour too. */
const FILLS: Partial<Record<IconName, string>> = {
  failed:
    'M4 1.5h8A2.5 2.5 0 0 1 14.5 4v8a2.5 2.5 0 0 1-2.5 2.5H4A2.5 2.5 0 0 1 1.5 12V4A2.5 2.5 0 0 1 4 1.5zM5.8 4.7L4.7 5.8 6.9 8l-2.2 2.2 1.1 1.1L8 9.1l2.2 2.2 1.1-1.1L9.1 8l2.2-2.2-1.1-1.1L8 6.9z',
  half: 'M8 1.75a6.25 6.25 0 0 1 0 12.5z',
};

export function Icon({ name, size = 16 }: { name: IconName; size?: number }): ReactElement {
  return (
    <svg className="icon" width={size} height={size} viewBox="0 0 16 16" aria-hidden="true">
      {STROKES[name] && (
        <path
          d={STROKES[name]}
          fill="none"
          stroke="currentColor"
          strokeWidth="1.5"
          strokeLinecap="round"
          strokeLinejoin="round"
        />
      )}
      {FILLS[name] && <path d={FILLS[name]} fill="currentColor" fillRule="evenodd" />}
    </svg>
  );
}
