import './mcp.css';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { formatLocation } from '../../../core/model/location';
import type { FleetServer, FleetServers } from '../../../core/model/mcp';
import { verdictOf } from '../../../core/model/mcp-report';
import { plural } from '../../../core/model/words';
import { useServers } from '../../api/drift';
import { matchesWords, NoMatch, Search } from '../../ui/filters';
import { count, harnessName, legible } from '../../ui/format';
import { links } from '../../ui/links';
import { Mark, Tag } from '../../ui/marks';
import { Message, MessageList } from '../../ui/message';
import { PageHeading } from '../../ui/page-heading';
import { Pager, usePage } from '../../ui/paging';
import { EmptyState, Loaded, Notice, Skeleton } from '../../ui/states';
import { Headings, Table } from '../../ui/table';
import { Time } from '../../ui/time';
import { useParameters } from '../../ui/use-parameters';
import { useTitle } from '../../ui/use-title';
import { RiskTags, StateTag, VERDICT_LOOKS } from './marks';

const HEADINGS = ['Server', 'Used by', 'Last verification', 'Token cost'];
const MOST_REMARKS = 4;

function firstFew(texts: readonly string[]): string[] {
  const more = texts.length - MOST_REMARKS;
  return [
    ...texts.slice(0, MOST_REMARKS),
    ...(more > 0 ? [`And ${count(more)} more, which \`harness-scorecard mcp list\` gives.`] : []),
  ];
}

function Users({ server: { id, used_by, used_by_count } }: { server: FleetServer }): ReactElement {
  if (used_by_count === 0) return <span className="muted">None would start it</span>;
  const [first] = used_by;
  // Every project inherits a user harness's server, so naming two of them would mislead.
  const named = first?.scope === 'user' ? [first] : used_by;
  return (
    <span>
      {named.map((user, place) => (
        <span key={user.harness_id}>
          {place > 0 && ', '}
          <Link href={links.harness(user.harness_id)} className="quiet-link" tabIndex={-1}>
            {harnessName(user)}
          </Link>
        </span>
      ))}
      {used_by_count > named.length && (
        <Link href={links.server(id)} className="muted" tabIndex={-1}>
          {` and ${count(used_by_count - named.length)} more`}
        </Link>
      )}
    </span>
  );
}

function Row({ server }: { server: FleetServer }): ReactElement {
  const { id, names, target, state, risks, verification: last } = server;
  return (
    <tr>
      <th scope="row">
        <span className="cluster">
          <Link href={links.server(id)} className="quiet-link server-name clipped">
            {legible(names.join(', '))}
          </Link>
          <StateTag state={state} />
          <RiskTags risks={risks} />
        </span>
        <code className="server-target muted clipped" title={target}>
          {legible(target)}
        </code>
      </th>
      <td data-label="Used by">
        <Users server={server} />
      </td>
      <td data-label="Last verification">
        {last ? (
          <>
            <span className="cluster">
              <Mark look={VERDICT_LOOKS[verdictOf(last.status, last.warning_count > 0)]} />
              {last.overall_score !== null && <strong className="number">{last.overall_score}</strong>}
              {last.score_truth_status !== 'publishable' && <span className="muted">{last.score_truth_status}</span>}
              {last.has_changed && <Tag tone="bad">Tools changed</Tag>}
            </span>
            <span className="muted small">
              <Time at={last.generated_at} />
              {last.critical_count > 0 && ` · ${count(last.critical_count)} critical`}
              {last.warning_count > 0 && ` · ${plural(last.warning_count, 'warning')}`}
            </span>
          </>
        ) : (
          <span className="muted">Never verified</span>
        )}
      </td>
      <td data-label="Token cost">
        {typeof last?.tool_catalog_tokens === 'number' ? (
          <>
            <strong className="number">{count(last.tool_catalog_tokens)}</strong>
            {last.usage_mode === 'estimate' && <span className="muted"> estimated</span>}
            <div className="muted small">{plural(last.tool_count ?? 0, 'tool')}</div>
          </>
        ) : (
          <span className="muted">Not measured</span>
        )}
      </td>
    </tr>
  );
}

function ServerTable({ servers }: { servers: readonly FleetServer[] }): ReactElement {
  const { text } = useParameters();
  const matching = servers.filter(({ names, target }) => matchesWords(`${names} ${target}`, text));
  const page = usePage(matching);
  return (
    <section className="card" aria-label="Servers">
      <div className="toolbar">
        <Search label="Search servers" parameter="text" />
      </div>
      {matching.length === 0 ? (
        <NoMatch what="server" />
      ) : (
        <Table label="MCP servers" className="server-table" head={<Headings titles={HEADINGS} />}>
          {page.rows.map((server) => (
            <Row key={server.id} server={server} />
          ))}
        </Table>
      )}
      <div className="card-footer">
        <span>Token cost is what a server's tool definitions take of the model's context.</span>
        <Pager page={page} />
      </div>
    </section>
  );
}

function Overview({ servers, risks, caveats, pending, history }: FleetServers): ReactElement {
  const gaps = [...(pending > 0 ? ['Some harnesses are still being read.'] : []), ...caveats];
  const unverified = servers.filter(({ used_by_count, verification }) => used_by_count > 0 && !verification).length;
  return (
    <>
      <PageHeading
        title={`${plural(servers.length, 'MCP server')}${unverified > 0 ? `, ${count(unverified)} in use and never verified` : ''}`}
        lead="Code that your agents start, and text that they trust. This page reads files and stored results; it starts no server."
      />
      {history.state === 'off' && (
        <Notice icon="history" tone="warn" title="History is off,">
          so no verification can be shown. <Link href={links.drift()}>See why</Link>
        </Notice>
      )}
      {risks.length > 0 && (
        <Notice icon="caution" tone="warn" title="Blanket approval.">
          <MessageList texts={firstFew(risks.map((risk) => `${formatLocation(risk)}: ${risk.message}`))} />
        </Notice>
      )}
      {gaps.length > 0 && (
        <Notice icon="info" title="This list may not be complete.">
          <MessageList texts={firstFew(gaps)} />
        </Notice>
      )}
      {servers.length > 0 ? (
        <ServerTable servers={servers} />
      ) : (
        <EmptyState framed icon="plug" title="No harness names an MCP server">
          <p>
            <Message text="To vet one before you add it, run `harness-scorecard mcp scan --cmd '…'`. The result shows here." />
          </p>
        </EmptyState>
      )}
    </>
  );
}

export function ServersPage({ isGrading }: { isGrading: boolean }): ReactElement {
  useTitle('MCP servers');
  return (
    <Loaded query={useServers()} height={560}>
      {(fleet) =>
        (isGrading || fleet.pending > 0) && fleet.servers.length === 0 ? (
          <Skeleton height={560} />
        ) : (
          <Overview {...fleet} />
        )
      }
    </Loaded>
  );
}
