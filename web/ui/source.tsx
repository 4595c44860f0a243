import './code.css';
import { type ReactElement, useState } from 'react';
import { Link } from 'wouter';
import type { Step } from '../../core/model/decision';
import { formatLocation, type Location } from '../../core/model/location';
import { plural } from '../../core/model/words';
import { useSource } from '../api/queries';
import { hasStatus } from '../api/request';
import { capitalised, shortLocation } from './format';
import { Icon } from './icon';
import { links } from './links';
import { Message } from './message';
import { SourceLines } from './source-lines';
import { Skeleton } from './states';

const EXCERPT_CONTEXT = 2;
const FILE_CONTEXT = 1000;
const FILES_AT_FIRST = 2;

interface SourceFileProps {
  harnessId: string;
  file: string;
  lines: readonly number[];
  whole?: boolean;
  /** False where the lines decided nothing, and only give a place. */
  highlighted?: boolean;
}

export function SourceFile({
  harnessId,
  file,
  lines,
  whole = false,
  highlighted = true,
}: SourceFileProps): ReactElement {
  const { data, error } = useSource(harnessId, file);
  const text = !error || hasStatus(error, null) ? data?.text : undefined;
  return (
    <figure className={whole ? 'code-frame whole-file' : 'code-frame'}>
      <figcaption>
        <Icon name="file" size={14} />
        <code className="grow">{file}</code>
        {whole && <span>Secrets are redacted</span>}
        {!whole && text !== undefined && (
          <Link href={links.source(harnessId, { file, line: highlighted ? lines[0] : undefined })}>Whole file</Link>
        )}
      </figcaption>
      {text !== undefined ? (
        <SourceLines
          text={text}
          marked={highlighted ? lines : []}
          around={lines}
          context={whole ? FILE_CONTEXT : EXCERPT_CONTEXT}
          reveal={whole}
        />
      ) : error ? (
        <p className="code-remark">
          <Message text={capitalised(error.message)} />
        </p>
      ) : (
        <Skeleton height={108} />
      )}
    </figure>
  );
}

/** Lines in their source, one excerpt for each file. */
export function Excerpts({
  harnessId,
  locations,
}: {
  harnessId: string;
  locations: readonly Location[];
}): ReactElement {
  const [all, setAll] = useState(false);
  const files = [...new Set(locations.map(({ file }) => file))];
  const shown = all ? files : files.slice(0, FILES_AT_FIRST);
  return (
    <>
      {shown.map((file) => (
        <SourceFile
          key={file}
          harnessId={harnessId}
          file={file}
          lines={locations.filter((location) => location.file === file).map(({ line }) => line)}
        />
      ))}
      {shown.length < files.length && (
        <button type="button" className="text-button small" onClick={() => setAll(true)}>
          Show {plural(files.length - shown.length, 'more file')}
        </button>
      )}
    </>
  );
}

/** Undefined where the agent's own default applied. */
export function locationOf({ file, line }: Step): Location | undefined {
  return file === null ? undefined : { file, line: line ?? 1 };
}

export function LocationLink({ harnessId, at }: { harnessId: string; at: Location }): ReactElement {
  return (
    <Link href={links.source(harnessId, at)} className="location" title={formatLocation(at)}>
      {shortLocation(at)}
    </Link>
  );
}
