import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { type CheckResult, checksToFix } from '../../../core/model/report';
import { plural } from '../../../core/model/words';
import { useReport } from '../../api/queries';
import { Card } from '../../ui/card';
import { harnessName } from '../../ui/format';
import { Icon } from '../../ui/icon';
import { links } from '../../ui/links';
import { MessageList } from '../../ui/message';
import { ShortList } from '../../ui/short-list';
import { EmptyState, Skeleton } from '../../ui/states';
import { describeThreat, ThreatOutcome } from '../../ui/threat-outcome';
import { CheckRow } from './check-row';
import { DiagnosticsCard, diagnosticsOf } from './diagnostics';
import { inheritedFrom, type Subject } from './subject';

const CHECKS_AT_FIRST = 8;

interface CheckListProps {
  subject: Subject;
  checks: readonly CheckResult[];
  openFirst?: boolean;
}

function CheckList({ subject, checks, openFirst = false }: CheckListProps): ReactElement {
  return (
    <ShortList first={CHECKS_AT_FIRST}>
      {checks.map((check, place) => (
        <CheckRow key={check.id} subject={subject} check={check} startsOpen={openFirst && place === 0} />
      ))}
    </ShortList>
  );
}

function Shortfalls({ subject, openFirst }: { subject: Subject; openFirst: boolean }): ReactElement {
  const { report, parent } = subject;
  const checks = checksToFix(report);
  const own = checks.filter(({ id }) => !inheritedFrom(subject, id));
  const inherited = checks.filter(({ id }) => inheritedFrom(subject, id));
  if (checks.length === 0 && subject.harness.waived.length === 0)
    return <EmptyState framed icon="passed" tone="good" title="No check falls short" />;
  return (
    <>
      {own.length > 0 && (
        <Card
          title="Fix here"
          aside={`${plural(own.length, 'goal')} not met${own.length > 1 ? ', the most valuable first' : ''}`}
        >
          <CheckList subject={subject} checks={own} openFirst={openFirst} />
        </Card>
      )}
      {parent && inherited.length > 0 && (
        <Card
          title={`Inherited from ${harnessName(parent)}`}
          aside={
            <Link href={links.harness(parent.id)}>
              Fix {inherited.length === 1 ? 'it' : `these ${inherited.length}`} there once, for every project
            </Link>
          }
        >
          <CheckList subject={subject} checks={inherited} openFirst={openFirst && own.length === 0} />
        </Card>
      )}
    </>
  );
}

function Waivers({ subject }: { subject: Subject }): ReactElement | null {
  const checks = subject.report.dimensions.flatMap((dimension) => dimension.checks).filter(({ waived }) => waived);
  if (checks.length === 0) return null;
  return (
    <Card title="Waived" aside="Still not met, but left out of the score">
      <CheckList subject={subject} checks={checks} />
    </Card>
  );
}

function ThreatSummary({ subject: { harness, report } }: { subject: Subject }): ReactElement {
  return (
    <Card title="What gets through" className="threat-summary">
      <ul>
        {report.threats.map((threat) => (
          <li key={threat.id}>
            <Link
              href={links.harnessThreat(harness.id, threat.id)}
              className="list-row"
              title={describeThreat(threat.id, threat)}
            >
              <span className="grow">{threat.title}</span>
              <ThreatOutcome threat={threat} />
              <Icon name="right" size={12} />
            </Link>
          </li>
        ))}
      </ul>
    </Card>
  );
}

export function FindingsTab({ subject }: { subject: Subject }): ReactElement {
  const { harness, report, parent } = subject;
  const parentReport = useReport(parent?.id);
  // Until it has come, the user harness's dead guards would pass for this one's.
  if (parentReport.isLoading) return <Skeleton height={560} />;
  const { dead, notes, inherited } = diagnosticsOf(report, parentReport.data);
  return (
    <div className="with-aside">
      <div className="stack">
        <DiagnosticsCard
          title="Dead guards"
          aside="Configured, but dropped, broken or unreadable"
          harnessId={harness.id}
          diagnostics={dead}
          openFirst
        />
        <Shortfalls subject={subject} openFirst={dead.length === 0} />
        <Waivers subject={subject} />
        {parent && (
          <DiagnosticsCard
            title={`Dead guards inherited from ${harnessName(parent)}`}
            aside={<Link href={links.harness(parent.id)}>Mend them there</Link>}
            harnessId={harness.id}
            diagnostics={inherited}
          />
        )}
        <DiagnosticsCard title="Notes" aside="These cost no points" harnessId={harness.id} diagnostics={notes} />
      </div>
      <div className="stack">
        <ThreatSummary subject={subject} />
        {report.assumptions.length > 0 && (
          <Card title="What this report assumes" aside={`Rubric ${report.rubric_version}`}>
            <div className="card-body muted small">
              <MessageList texts={report.assumptions} />
            </div>
          </Card>
        )}
      </div>
    </div>
  );
}
