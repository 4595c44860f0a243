import type { ReactElement } from 'react';
import type { Snippet } from '../../core/model/report';
import { code } from '../../core/model/words';
import { Copyable } from './copy';
import { Message } from './message';

export function Remedy({ remediation, snippet }: { remediation: string; snippet: Snippet | null }): ReactElement {
  return (
    <>
      <p className="prose">
        <Message text={remediation} />
      </p>
      {snippet && <Copyable caption={<Message text={`Merge into ${code(snippet.file)}`} />} text={snippet.text} />}
    </>
  );
}
