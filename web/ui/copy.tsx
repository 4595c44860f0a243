import './code.css';
import { type ReactElement, type ReactNode, useEffect, useState } from 'react';
import { legible } from './format';
import { Icon } from './icon';

const COPY_LABELS = { ready: 'Copy', copied: 'Copied', refused: 'Select it to copy' } as const;
const FEEDBACK_MILLISECONDS = 2500;

export function CopyButton({ text }: { text: string }): ReactElement {
  const [state, setState] = useState<keyof typeof COPY_LABELS>('ready');
  useEffect(() => {
    if (state === 'ready') return undefined;
    const timer = setTimeout(() => setState('ready'), FEEDBACK_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [state]);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setState('copied');
    } catch {
      setState('refused');
    }
  }

  return (
    <button type="button" className="button compact" aria-live="polite" onClick={copy}>
      <Icon name={state === 'copied' ? 'tick' : 'copy'} size={13} />
      {COPY_LABELS[state]}
    </button>
  );
}

export function Copyable({ caption, text }: { caption: ReactNode; text: string }): ReactElement {
  return (
    <figure className="code-frame">
      <figcaption>
        <span className="grow">{caption}</span>
        <CopyButton text={text} />
      </figcaption>
      <pre className="snippet">{text.split('\n').map(legible).join('\n')}</pre>
    </figure>
  );
}
