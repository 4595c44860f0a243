import './code.css';
import './file-diff.css';
import { Fragment, type ReactElement } from 'react';
import { Link } from 'wouter';
import type { DiffLine, FileDiff } from '../../core/model/drift';
import { legible } from './format';
import { Icon } from './icon';
import { Tag } from './marks';

const KINDS = {
  same: { Text: 'span', sign: '' },
  removed: { Text: 'del', sign: '−' },
  added: { Text: 'ins', sign: '+' },
} as const;

/** Lines that are all the same on both sides, or all changed. */
function runsOf(lines: readonly DiffLine[]): DiffLine[][] {
  const runs: DiffLine[][] = [];
  for (const line of lines) {
    const run = runs.at(-1);
    if (run && (run[0]?.kind === 'same') === (line.kind === 'same')) run.push(line);
    else runs.push([line]);
  }
  return runs;
}

function keyOf([first]: readonly DiffLine[]): string {
  return `${first?.old_line}:${first?.new_line}`;
}

function Side({ run, side }: { run: readonly DiffLine[]; side: 'old_line' | 'new_line' }): ReactElement {
  const isRepeat = side === 'old_line' && run[0]?.kind === 'same';
  return (
    <div className="diff-side" aria-hidden={isRepeat || undefined}>
      {run
        .filter((line) => line[side] !== null)
        .map((line) => {
          const { Text, sign } = KINDS[line.kind];
          return (
            <div key={line[side]} className={`source-line diff-line ${line.kind}`}>
              <span className="source-number">{line[side]}</span>
              <span className="diff-sign">{sign}</span>
              <Text>{legible(line.text)}</Text>
            </div>
          );
        })}
    </div>
  );
}

interface FileDiffProps {
  diff: FileDiff;
  /** An address. */
  lastGood?: string | undefined;
  /** The text is an MCP server's, not a file's. */
  isOfServer?: boolean;
}

/** Old and new stand side by side, or in turn in a narrow window. */
export function FileDiffView({ diff, lastGood, isOfServer = false }: FileDiffProps): ReactElement {
  const { file, status, hunks, is_cut_short } = diff;
  return (
    <figure className={status === 'changed' ? 'code-frame diff' : 'code-frame diff one-sided'}>
      <figcaption>
        <Icon name={isOfServer ? 'plug' : 'file'} size={14} />
        <code className="grow">{legible(file)}</code>
        {status !== 'changed' && <Tag>{status === 'added' ? (isOfServer ? 'New' : 'New file') : 'Removed'}</Tag>}
        {lastGood && <Link href={lastGood}>Last good version</Link>}
      </figcaption>
      <div className="source-lines">
        {hunks.map(({ lines }, place) => (
          <Fragment key={keyOf(lines)}>
            {place > 0 && <div className="source-gap" />}
            {runsOf(lines).map((run) => (
              <div key={keyOf(run)} className="diff-run">
                <Side run={run} side="old_line" />
                <Side run={run} side="new_line" />
              </div>
            ))}
          </Fragment>
        ))}
      </div>
      {is_cut_short && <p className="code-remark">The versions differ too much to show in full.</p>}
      {!is_cut_short && hunks.length === 0 && (
        <p className="code-remark">
          {status === 'changed'
            ? `No line differs: only ${isOfServer ? '' : 'its mode, or '}something redacted.`
            : 'It has no lines to show.'}
        </p>
      )}
    </figure>
  );
}
