import type { ReactElement } from 'react';

/** Text from the engine, with what it put in backticks set as code. */
export function Message({ text }: { text: string }): ReactElement {
  const pieces = [...text.matchAll(/`([^`]+)`|[^`]+|`/g)];
  return (
    <>
      {pieces.map(({ 0: piece, 1: code, index }) =>
        code === undefined ? (
          piece
        ) : (
          <code key={index} className="inline-code">
            {code}
          </code>
        ),
      )}
    </>
  );
}

export function MessageList({ texts }: { texts: readonly string[] }): ReactElement {
  return (
    <ul className="bullets">
      {[...new Set(texts)].map((text) => (
        <li key={text}>
          <Message text={text} />
        </li>
      ))}
    </ul>
  );
}
