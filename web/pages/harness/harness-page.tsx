import './harness.css';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { LiveFleet } from '../../../core/model/api';
import { AGENT_NAMES } from '../../../core/model/machine';
import { useReport } from '../../api/queries';
import { harnessName } from '../../ui/format';
import { links } from '../../ui/links';
import { NotFound } from '../../ui/not-found';
import { Crumbs } from '../../ui/page-heading';
import { Standing } from '../../ui/scores';
import { SourceFile } from '../../ui/source';
import { Loaded } from '../../ui/states';
import { useParameters } from '../../ui/use-parameters';
import { useTitle } from '../../ui/use-title';
import { ExtensionsTab } from '../extensions/extensions-tab';
import { FixesTab } from '../fixes/fixes-tab';
import { WitnessTab } from '../witness/witness-tab';
import { AbsentHarness } from './absent-harness';
import { ChecksTab } from './checks-tab';
import { ConfigurationTab } from './configuration-tab';
import { FindingsTab } from './findings-tab';
import { Qualifications } from './qualifications';
import { Scorecard } from './scorecard';
import type { Subject } from './subject';
import { ThreatsTab } from './threats-tab';

const TABS = [
  { key: undefined, label: 'Findings', href: links.harness },
  { key: 'fixes', label: 'Fixes', href: links.fixes },
  { key: 'threats', label: 'Threats', href: links.harnessThreats },
  { key: 'checks', label: 'All checks', href: links.harnessChecks },
  { key: 'configuration', label: 'Configuration', href: links.configuration },
  { key: 'extensions', label: 'Subagents and skills', href: links.extensions },
  { key: 'witness', label: 'Witness', href: links.witness },
];

interface Place {
  tab: string | undefined;
  /** The check, dimension or threat that the address names. */
  item: string | undefined;
}

function SourceTab({ harnessId }: { harnessId: string }): ReactElement {
  const { file = '', line } = useParameters();
  return (
    <SourceFile
      key={`${file}:${line}`}
      whole
      harnessId={harnessId}
      file={file}
      lines={[Number(line) || 1]}
      highlighted={Boolean(line)}
    />
  );
}

function TabContent({ subject, tab, item }: Place & { subject: Subject }): ReactElement {
  switch (tab) {
    case undefined:
      return <FindingsTab subject={subject} />;
    case 'threats':
      return <ThreatsTab subject={subject} named={item} />;
    case 'checks':
      return <ChecksTab subject={subject} named={item} />;
    case 'configuration':
      return <ConfigurationTab harnessId={subject.harness.id} />;
    case 'fixes':
      return <FixesTab subject={subject} />;
    case 'extensions':
      return <ExtensionsTab subject={subject} />;
    case 'witness':
      return <WitnessTab subject={subject} />;
    case 'source':
      return <SourceTab harnessId={subject.harness.id} />;
    default:
      return <NotFound what="page" />;
  }
}

function GradedHarness({ harness, parent, tab, item }: Place & Omit<Subject, 'report'>): ReactElement {
  useTitle(harnessName(harness));
  return (
    <>
      <Crumbs href={links.fleet()} parent="Fleet" here={harnessName(harness)}>
        {AGENT_NAMES[harness.harness_type]}
        <Standing harness={harness} />
      </Crumbs>
      <Loaded query={useReport(harness.id)} height={560}>
        {(report) => (
          <>
            <Scorecard subject={{ harness, report, parent }} />
            <Qualifications subject={{ harness, report, parent }} />
            <nav className="tabs" aria-label="Parts of the report">
              {TABS.map(({ key, label, href }) => (
                <Link key={label} href={href(harness.id)} aria-current={key === tab ? 'page' : undefined}>
                  {label}
                </Link>
              ))}
              {tab === 'source' && (
                <a href={location.search} aria-current="page">
                  Source
                </a>
              )}
            </nav>
            <TabContent subject={{ harness, report, parent }} tab={tab} item={item} />
          </>
        )}
      </Loaded>
    </>
  );
}

export function HarnessPage({ fleet, id, tab, item }: Place & { fleet: LiveFleet; id: string }): ReactElement {
  const harness = fleet.harnesses.find((row) => row.id === id);
  if (!harness) return <AbsentHarness fleet={fleet} id={id} />;
  const parent = fleet.harnesses.find((row) => row.id === harness.inherits_from);
  return <GradedHarness harness={harness} parent={parent} tab={tab} item={item} />;
}
