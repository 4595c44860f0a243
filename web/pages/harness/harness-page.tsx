import './harness.css';
import type { ReactElement, ReactNode } from 'react';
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
import type { Subject, TabProps } from './subject';
import { ThreatsTab } from './threats-tab';

/** By their part of the address. One without a label is reached only by a link. */
const TABS: readonly { key?: string; label?: string; Content: (props: TabProps) => ReactNode }[] = [
  { label: 'Findings', Content: FindingsTab },
  { key: 'fixes', label: 'Fixes', Content: FixesTab },
  { key: 'threats', label: 'Threats', Content: ThreatsTab },
  { key: 'checks', label: 'All checks', Content: ChecksTab },
  { key: 'configuration', label: 'Configuration', Content: ConfigurationTab },
  { key: 'extensions', label: 'Subagents and skills', Content: ExtensionsTab },
  { key: 'witness', label: 'Witness', Content: WitnessTab },
  { key: 'source', Content: SourceTab },
];

interface Place {
  tab: string | undefined;
  item: string | undefined;
}

function SourceTab({ subject: { harness } }: TabProps): ReactElement {
  const { file = '', line } = useParameters();
  return (
    <SourceFile
      key={`${file}:${line}`}
      whole
      harnessId={harness.id}
      file={file}
      lines={[Number(line) || 1]}
      highlighted={Boolean(line)}
    />
  );
}

function ReportView({ subject, tab, item }: Place & { subject: Subject }): ReactElement {
  const { id } = subject.harness;
  const Content = TABS.find(({ key }) => key === tab)?.Content;
  if (!Content) return <NotFound what="page" />;
  return (
    <>
      <Scorecard subject={subject} />
      <Qualifications subject={subject} />
      <nav className="tabs" aria-label="Parts of the report">
        {TABS.map(
          ({ key, label }) =>
            label && (
              <Link
                key={label}
                href={key ? links.harnessTab(id, key) : links.harness(id)}
                aria-current={key === tab ? 'page' : undefined}
              >
                {label}
              </Link>
            ),
        )}
        {tab === 'source' && (
          <a href={location.search} aria-current="page">
            Source
          </a>
        )}
      </nav>
      <Content subject={subject} named={item} />
    </>
  );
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
        {(report) => <ReportView subject={{ harness, report, parent }} tab={tab} item={item} />}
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
