import '../../ui/code.css';
import './compare.css';
import type { ReactElement, ReactNode } from 'react';
import type { FileVersion, Omission } from '../../../core/model/drift';
import { listOf } from '../../../core/model/words';
import { useLastGood } from '../../api/drift';
import { hasStatus } from '../../api/request';
import { CopyButton } from '../../ui/copy';
import { PointSummary } from '../../ui/drift-marks';
import { Icon } from '../../ui/icon';
import { links } from '../../ui/links';
import type { Tone } from '../../ui/looks';
import { Message } from '../../ui/message';
import { Crumbs, PageHeading } from '../../ui/page-heading';
import { SourceLines } from '../../ui/source-lines';
import { EmptyState, Loaded, Notice } from '../../ui/states';
import { useParameters } from '../../ui/use-parameters';
import { useTitle } from '../../ui/use-title';

const MOST_LINES_NAMED = 12;

const OMISSIONS: readonly { what: Omission['what']; tone: Tone; title: string; advice: string }[] = [
  {
    what: 'secret',
    tone: 'warn',
    title: 'A secret was left out of',
    advice: 'History keeps no secrets, so put it back after copying.',
  },
  { what: 'email', tone: 'warn', title: 'An email address was left out of', advice: 'Put it back after copying.' },
  {
    what: 'home',
    tone: 'info',
    title: 'Your home folder was shortened on',
    advice: 'Write it out in place of `~` after copying.',
  },
];

function Omissions({ omissions }: { omissions: readonly Omission[] }): ReactNode {
  return OMISSIONS.map(({ what, tone, title, advice }) => {
    const lines = [...new Set(omissions.filter((omission) => omission.what === what).map(({ line }) => String(line)))];
    return (
      lines.length > 0 && (
        <Notice
          key={what}
          icon="caution"
          tone={tone}
          title={`${title} ${lines.length === 1 ? 'line' : 'lines'} ${listOf(lines, MOST_LINES_NAMED)}.`}
        >
          <Message text={advice} />
        </Notice>
      )
    );
  });
}

function Version({ version: { file, point, text, omissions } }: { version: FileVersion }): ReactElement {
  return (
    <div className="stack">
      <PageHeading
        title="Last good version"
        lead="The last that the agent could load before the file was weakened. Copy it back yourself: we never write to a harness."
      />
      <div className="picked">
        <PointSummary point={point} />
      </div>
      <Omissions omissions={omissions} />
      <figure className="code-frame whole-file">
        <figcaption>
          <Icon name="file" size={14} />
          <code className="grow">{file}</code>
          {omissions.length === 0 && <span className="wide-only">Nothing was left out</span>}
          <CopyButton text={text} />
        </figcaption>
        <SourceLines
          text={text}
          marked={omissions.map(({ line }) => line)}
          around={[1]}
          context={Number.POSITIVE_INFINITY}
        />
      </figure>
    </div>
  );
}

export function LastGoodPage({ harnessId }: { harnessId: string }): ReactElement {
  useTitle('Last good version');
  const { file = '', event } = useParameters();
  const query = useLastGood(harnessId, file, event);
  return (
    <>
      <Crumbs href={links.history(harnessId)} parent="History" here={file} />
      {hasStatus(query.error, 404) ? (
        <EmptyState page icon="file" title="No good version on record">
          <p>History holds no version of this file that the agent could load before it was weakened.</p>
        </EmptyState>
      ) : (
        <Loaded query={query} height={560}>
          {(version) => <Version version={version} />}
        </Loaded>
      )}
    </>
  );
}
