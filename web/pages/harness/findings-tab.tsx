import { type ReactElement, useState } from 'react';
import { Link } from 'wouter';
import { type CheckResult, checksToFix } from '../../../core/model/report';
import { plural } from '../../../core/model/words';
import { Card } from '../../ui/card';
import { harnessName } from '../../ui/format';
import { Icon } from '../../ui/icon';
import { links } from '../../ui/links';
import { MessageList } from '../../ui/message';
import { EmptyState } from '../../ui/states';
import { describeThreat, ThreatOutcome } from '../../ui/threat-outcome';
import { CheckRow } from './check-row';
import { DiagnosticsCard, useDiagnostics } from './diagnostics';
import { inheritedFrom, type Subject } from './subject';

const CHECKS_AT_FIRST = 8;

function CheckList({
  subject,
  checks,
  openFirst,
}: {
  subject: Subject;
  checks: readonly CheckResult[];
  openFirst: boolean;
}): ReactElement {
  const [all, setAll] = useState(false);
  const shown = all ? checks : checks.slice(0, CHECKS_AT_FIRST);
  return (
    <>
      <ul>
        {shown.map((check, place) => (
          <CheckRow key={check.id} subject={subject} check={check} startsOpen={openFirst && place === 0} />
        ))}
      </ul>
      {shown.length < checks.length && (
        <div className="card-footer">
          <button type="button" className="text-button" onClick={() => setAll(true)}>
            Show {checks.length - shown.length} more
          </button>
        </div>
      )}
    </>
  );
}

function Shortfalls({ subject, openFirst }: { subject: Subject; openFirst: boolean }): ReactElement {
  const { report, parent } = subject;
  const checks = checksToFix(report);
  const own = checks.filter(({ id }) => !inheritedFrom(subject, id));
  const inherited = checks.filter(({ id }) => inheritedFrom(subject, id));
  if (checks.length === 0 && subject.harness.waived.length === 0)
    return (
      <div className="card">
        <EmptyState icon="passed" tone="good" title="No check falls short" />
      </div>
    );
  return (
    <>
      {own.length > 0 && (
        <Card title="Fix here" aside={`${plural(own.length, 'check')}, the most valuable first`}>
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
      <CheckList subject={subject} checks={checks} openFirst={false} />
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
  const { dead, notes, inherited } = useDiagnostics(subject);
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
