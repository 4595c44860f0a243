import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { AGENT_NAMES } from '../../../core/model/machine';
import { listOf } from '../../../core/model/words';
import { useHide } from '../../api/mutations';
import { ExportMenu } from '../../ui/export-menu';
import { harnessName, points, shortDimensionName } from '../../ui/format';
import { HistoryLink } from '../../ui/history-link';
import { Icon } from '../../ui/icon';
import { links } from '../../ui/links';
import { GRADE_TONES } from '../../ui/looks';
import { Tag } from '../../ui/marks';
import { Message } from '../../ui/message';
import { Ring, scoreTone } from '../../ui/scores';
import { Failure } from '../../ui/states';
import { WitnessTag } from '../witness/witness-tag';
import type { Subject } from './subject';

function DimensionRings({ subject: { harness, report } }: { subject: Subject }): ReactElement {
  return (
    <ul className="dimension-rings" aria-label="Dimensions">
      {report.dimensions.map(({ id, name, score, checks }) => {
        const applies = harness.dimensions[id] !== null;
        const waived = checks.filter((check) => check.waived).map((check) => check.id);
        return (
          <li key={id}>
            <Link
              href={links.harnessCheck(harness.id, id)}
              title={waived.length > 0 ? `${name}: ${listOf(waived)} waived` : name}
            >
              <Ring score={score} tone={applies ? scoreTone(score) : 'plain'} size={46}>
                {applies ? points(score) : 'n/a'}
                {waived.length > 0 && '*'}
              </Ring>
              <span>
                <span className="muted wide-only">{id}</span> {shortDimensionName(id)}
              </span>
            </Link>
          </li>
        );
      })}
    </ul>
  );
}

export function Scorecard({ subject }: { subject: Subject }): ReactElement {
  const { harness, report, parent } = subject;
  const hide = useHide();
  const certain = report.score_truth.status === 'publishable';
  return (
    <section className="card" aria-label="Grade">
      <div className="scorecard">
        <Ring score={report.overall_score} tone={certain ? GRADE_TONES[report.grade] : 'unsure'} size={96}>
          <span className="scorecard-grade">
            <span className="spoken">Grade </span>
            {report.grade}
            {!certain && '?'}
          </span>
          <span className="small">{points(report.overall_score)} / 100</span>
        </Ring>
        <div className="scorecard-identity">
          <div className="cluster">
            <h1>{harnessName(harness)}</h1>
            <Tag>{AGENT_NAMES[report.harness_type]}</Tag>
            <Tag tone={report.scope === 'user' ? 'info' : 'plain'}>
              {report.scope === 'user' ? 'User harness' : 'Project'}
            </Tag>
            {report.without_policy && <Tag tone="warn">{report.without_policy.grade} without policy</Tag>}
            <WitnessTag subject={subject} />
          </div>
          <dl className="facts">
            <dt>Path</dt>
            <dd>
              <code>{harness.path}</code>
            </dd>
            <dt>Runs with</dt>
            <dd>
              <Message text={report.posture} />
            </dd>
            {parent && (
              <>
                <dt>Inherits</dt>
                <dd>
                  <Link href={links.harness(parent.id)}>{harnessName(parent)}</Link>
                </dd>
              </>
            )}
          </dl>
        </div>
        <div className="cluster scorecard-actions">
          <HistoryLink harnessId={harness.id} />
          <Link href={links.try({ harness: harness.id })} className="button">
            <Icon name="play" size={13} /> Try a call
          </Link>
          <ExportMenu harnessId={harness.id} />
          <button type="button" className="button" onClick={() => hide.mutate(harness.id)}>
            <Icon name="hide" size={14} /> Hide
          </button>
          <Failure error={hide.error} />
        </div>
      </div>
      <DimensionRings subject={subject} />
    </section>
  );
}
