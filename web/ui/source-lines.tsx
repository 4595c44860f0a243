import './code.css';
import { Fragment, type ReactElement } from 'react';
import { legible } from './format';
import { useReveal } from './use-reveal';

interface SourceLinesProps {
  text: string;
  marked: readonly number[];
  /** The lines to show; the marked ones unless given. */
  around?: readonly number[];
  /** How many lines to show on each side of those. */
  context: number;
  reveal?: boolean;
}

export function SourceLines({
  text,
  marked,
  around = marked,
  context,
  reveal = false,
}: SourceLinesProps): ReactElement {
  const revealed = useReveal<HTMLDivElement>(reveal, 'center');
  const lines = text.replace(/\r?\n$/, '').split(/\r?\n/);
  const centres = around.map((number) => Math.min(number, lines.length));
  const shown = lines
    .map((_, index) => index + 1)
    .filter((number) => centres.some((centre) => Math.abs(centre - number) <= context));
  return (
    <div className="source-lines">
      {shown.map((number, place) => {
        const Text = marked.includes(number) ? 'mark' : 'span';
        return (
          <Fragment key={number}>
            {place > 0 && shown[place - 1] !== number - 1 && <div className="source-gap" />}
            <div className="source-line" ref={number === marked[0] ? revealed : undefined}>
              <span className="source-number">{number}</span>
              <Text>{legible(lines[number - 1] ?? '')}</Text>
            </div>
          </Fragment>
        );
      })}
      {reveal && shown.length < lines.length && (
        <p className="code-remark">
          Lines {shown[0]} to {shown.at(-1)} of {lines.length}.
        </p>
      )}
    </div>
  );
}
