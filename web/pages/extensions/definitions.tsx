import type { ReactElement, ReactNode } from 'react';
import type { Layer } from '../../../core/model/configuration';
import { type ExtensionsAnswer, type Fault, faultsOfSkill, isError } from '../../../core/model/extensions';
import type { FleetHarness } from '../../../core/model/fleet';
import { plural } from '../../../core/model/words';
import { Card } from '../../ui/card';
import { Disclosure } from '../../ui/disclosure';
import { count } from '../../ui/format';
import type { Look } from '../../ui/looks';
import { Glyph, Tag } from '../../ui/marks';
import { Message } from '../../ui/message';
import { ShortList } from '../../ui/short-list';
import { SourceFile } from '../../ui/source';

const ROWS_AT_FIRST = 25;
/** An excerpt around this line starts at the top of the file. */
const MIDDLE_OF_HEADER = 3;

/** From the worst to the best, which is the order of the rows. */
const LOOKS = [
  { label: 'Error', icon: 'failed', tone: 'bad' },
  { label: 'Warning', icon: 'caution', tone: 'warn' },
  { label: 'Sound', icon: 'passed', tone: 'good' },
] as const satisfies readonly Look[];

interface Row {
  readonly name: string;
  readonly description: string;
  readonly file: string;
  readonly layer: Layer;
  readonly faults: readonly Fault[];
  readonly tags: ReactNode;
  readonly tools: ReactNode;
}

function rankOf(faults: readonly Fault[]): 0 | 1 | 2 {
  return faults.some(isError) ? 0 : faults.length > 0 ? 1 : 2;
}

function Tools({ lead, tools }: { lead: string; tools: readonly string[] }): ReactNode {
  if (tools.length === 0) return null;
  return (
    <>
      <span>{lead}</span>
      {[...new Set(tools)].map((tool) => (
        <code key={tool} className="inline-code">
          {tool}
        </code>
      ))}
    </>
  );
}

function DefinitionRow({ harness, row }: { harness: FleetHarness; row: Row }): ReactElement {
  const { name, description, file, layer, faults, tags, tools } = row;
  const summary = (
    <>
      <Glyph look={LOOKS[rankOf(faults)]} />
      <span className="grow definition">
        <span className="cluster">
          <span className="disclosure-title">{name}</span>
          {layer === 'user' && harness.scope === 'project' && (
            <Tag tone="info" icon="inherit">
              From the user harness
            </Tag>
          )}
          {tags}
        </span>
        <span className="definition-description">{description}</span>
        <span className="cluster definition-tools">{tools}</span>
        {faults.map((fault) => (
          <span key={fault.line + fault.message} className={`definition-fault tone-${LOOKS[rankOf([fault])].tone}`}>
            <Message text={fault.message} />
          </span>
        ))}
      </span>
    </>
  );
  const lines = faults.length > 0 ? faults.map(({ line }) => line) : [MIDDLE_OF_HEADER];
  return (
    <Disclosure summary={summary}>
      <SourceFile harnessId={harness.id} file={file} lines={lines} highlighted={faults.length > 0} />
    </Disclosure>
  );
}

interface DefinitionsProps {
  title: string;
  aside: string;
  harness: FleetHarness;
  rows: readonly Row[];
}

function DefinitionsCard({ title, aside, harness, rows }: DefinitionsProps): ReactElement {
  const sorted = rows.toSorted(
    (one, other) => rankOf(one.faults) - rankOf(other.faults) || one.name.localeCompare(other.name),
  );
  return (
    <Card title={title} aside={aside} className="tall-rows">
      <ShortList first={ROWS_AT_FIRST}>
        {sorted.map((row) => (
          <DefinitionRow key={row.file} harness={harness} row={row} />
        ))}
      </ShortList>
    </Card>
  );
}

export function SubagentsCard({
  harness,
  subagents,
}: { harness: FleetHarness } & Pick<ExtensionsAnswer, 'subagents'>): ReactElement {
  const rows = subagents.map((subagent): Row => {
    const { loaded, model, permission_mode, tools, disallowed_tools } = subagent;
    return {
      ...subagent,
      tags: (
        <>
          {!loaded && <Tag tone="bad">Not loaded</Tag>}
          {model && model !== 'inherit' && <Tag>{model}</Tag>}
          {permission_mode && <Tag>{permission_mode} mode</Tag>}
        </>
      ),
      tools: loaded && (
        <>
          {tools ? <Tools lead="Tools" tools={tools} /> : <span>Inherits every tool</span>}
          <Tools lead="but not" tools={disallowed_tools} />
        </>
      ),
    };
  });
  const aside = `${subagents.filter(({ loaded }) => loaded).length} of ${subagents.length} loaded`;
  return <DefinitionsCard title="Subagents" aside={aside} harness={harness} rows={rows} />;
}

export function SkillsCard({
  harness,
  skills,
  tokens,
}: { harness: FleetHarness; tokens: number } & Pick<ExtensionsAnswer, 'skills'>): ReactElement {
  const rows = skills.map(
    (skill): Row => ({
      ...skill,
      // A shell leaves a skill valid, and fails the harness's check.
      faults: faultsOfSkill(skill).map((fault) =>
        fault.code === 'shell-grant' ? { ...fault, severity: 'error' } : fault,
      ),
      tags: (
        <>
          {skill.kind === 'command' && <Tag>Command</Tag>}
          <Tag>
            {skill.listing_tokens > 0 ? `About ${plural(skill.listing_tokens, 'token')}` : 'Not listed to the model'}
          </Tag>
        </>
      ),
      tools: <Tools lead="Pre-approves" tools={skill.allowed_tools} />,
    }),
  );
  const aside = `Listing them costs about ${count(tokens)} tokens in each conversation`;
  return <DefinitionsCard title="Skills" aside={aside} harness={harness} rows={rows} />;
}
