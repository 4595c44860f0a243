import '../../ui/code.css';
import '../../ui/file-diff.css';
import './fixes.css';
import { type ReactElement, useState } from 'react';
import { applyCommand, type PlanWithPatch } from '../../../core/model/fix';
import { plural } from '../../../core/model/words';
import { CopyButton } from '../../ui/copy';
import { legible } from '../../ui/format';

const SIGNS = { '+': ['added', 'ins'], '-': ['removed', 'del'] } as const;
const FILE_HEADER = /^--- (?:"?a\/.*|\/dev\/null)\n\+\+\+ "?b\/(.*?)"?\n/m;

function Line({ line }: { line: string }): ReactElement {
  if (line.startsWith('@@')) return <div className="source-gap" />;
  const [kind, Text] = SIGNS[line.charAt(0) as keyof typeof SIGNS] ?? ['same', 'span'];
  return (
    <div className={`source-line diff-line patch-line ${kind}`}>
      <span className="diff-sign">{line.charAt(0)}</span>
      <Text>{legible(line.slice(1).replace(/\r$/, ''))}</Text>
    </div>
  );
}

function File({ name, hunks }: { name: string; hunks: string }): ReactElement {
  const lines = hunks.split('\n').filter((line) => /^[-+ @]/.test(line));
  const isNew = hunks.startsWith('@@ -0,0');
  return (
    <details className="patch-file" open={!name.endsWith('.sh') || !isNew}>
      <summary>
        <code>{name}</code> {isNew && <span className="muted">new, {plural(lines.length - 1, 'line')}</span>}
      </summary>
      <div className="source-lines">
        {lines.slice(1).map((line, place) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a line of a patch is known only by its place.
          <Line key={place} line={line} />
        ))}
      </div>
    </details>
  );
}

export function PatchView({ plan: { patch } }: { plan: PlanWithPatch }): ReactElement {
  const parts = patch.split(FILE_HEADER).slice(1);
  const files = parts.filter((_, place) => place % 2 === 0);
  return (
    <figure className="code-frame">
      <figcaption>
        <span className="grow">Proven patch, {plural(files.length, 'file')}</span>
        <CopyButton text={patch} />
      </figcaption>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
      <section className="patch-files" aria-label="Patch" tabIndex={0}>
        {files.map((name, place) => (
          <File key={name} name={name} hunks={parts[place * 2 + 1] ?? ''} />
        ))}
      </section>
    </figure>
  );
}

/** Saves the very patch that the page shows. Give it a new `key` for each patch. */
export function PatchDownload({ plan }: { plan: PlanWithPatch }): ReactElement {
  // A browser renames a second file of the same name, and the command would then apply the first.
  const [name] = useState(() => `harden-${Date.now().toString(36)}.patch`);

  function download(): void {
    const href = URL.createObjectURL(new Blob([plan.patch], { type: 'text/x-diff' }));
    Object.assign(document.createElement('a'), { href, download: name }).click();
    URL.revokeObjectURL(href);
  }
  return (
    <div className="stack tight">
      <div>
        <button type="button" className="button primary" onClick={download}>
          Download patch
        </button>
      </div>
      <p className="muted small">
        Read it, then run <code className="inline-code">{applyCommand(plan, `~/Downloads/${name}`)}</code>
      </p>
    </div>
  );
}
