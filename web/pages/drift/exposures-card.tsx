import type { ReactNode } from 'react';
import type { Exposure } from '../../../core/model/drift';
import { useExposures } from '../../api/drift';
import { Card } from '../../ui/card';
import { CommitLine } from '../../ui/drift-marks';
import type { Look } from '../../ui/looks';
import { Glyph, Tag } from '../../ui/marks';
import { Message } from '../../ui/message';
import { LocationLink } from '../../ui/source';
import { Failure } from '../../ui/states';
import { day, Time } from '../../ui/time';

const KIND_LOOKS: Readonly<Record<Exposure['kind'], Look>> = {
  secret: { label: 'Holds a secret', icon: 'lock', tone: 'bad' },
  startup: { label: 'Runs on opening', icon: 'play', tone: 'warn' },
};

export function ExposuresCard({ harnessId }: { harnessId: string }): ReactNode {
  const { data, error } = useExposures(harnessId);
  if (!data?.exposures.length) return <Failure error={error} />;
  return (
    <Card title="Still in place" aside="Secrets in rules, and what runs on opening the repository">
      <ul>
        {data.exposures.map(({ kind, summary, file, line, since, is_since_known, commit, is_tracked }) => (
          <li key={`${file}:${line}:${summary}`} className="list-row exposure">
            <Glyph look={KIND_LOOKS[kind]} />
            <div className="grow">
              <Message text={summary} />
              <div className="cluster muted small">
                <LocationLink harnessId={harnessId} at={{ file, line }} />
                <span>
                  {is_since_known ? 'since' : 'since at least'} <Time at={since} format={day} />
                </span>
                {commit && <CommitLine {...commit} />}
                {is_tracked && <Tag tone={kind === 'secret' ? 'bad' : 'plain'}>Committed to git</Tag>}
              </div>
            </div>
          </li>
        ))}
      </ul>
    </Card>
  );
}
