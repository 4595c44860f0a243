import './code.css';
import type { ReactElement } from 'react';
import type { Snippet } from '../../core/model/report';
import { CopyButton } from './copy-button';
import { Message } from './message';

export function Remedy({ remediation, snippet }: { remediation: string; snippet: Snippet | null }): ReactElement {
  return (
    <>
      <p className="prose">
        <Message text={remediation} />
      </p>
      {snippet && (
        <figure className="code-frame">
          <figcaption>
            <span className="grow">
              Merge into <code>{snippet.file}</code>
            </span>
            <CopyButton text={snippet.text} />
          </figcaption>
          <pre className="snippet">{snippet.text}</pre>
        </figure>
      )}
    </>
  );
}
