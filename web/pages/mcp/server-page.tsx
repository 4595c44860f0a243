import './mcp.css';
import type { ReactElement, ReactNode } from 'react';
import { Link } from 'wouter';
import { formatLocation } from '../../../core/model/location';
import { AGENT_NAMES } from '../../../core/model/machine';
import type { CatalogueChange, ServerDetail, UsedServer } from '../../../core/model/mcp';
import { useServer } from '../../api/drift';
import { hasStatus } from '../../api/request';
import { Card } from '../../ui/card';
import { Copyable } from '../../ui/copy';
import { Disclosure } from '../../ui/disclosure';
import { FileDiffView } from '../../ui/file-diff';
import { capitalised, harnessCount, harnessName, legible } from '../../ui/format';
import { links } from '../../ui/links';
import { Glyph } from '../../ui/marks';
import { Message } from '../../ui/message';
import { NotFound } from '../../ui/not-found';
import { Crumbs, PageHeading } from '../../ui/page-heading';
import { PagerFooter, usePage } from '../../ui/paging';
import { EmptyState, Loaded, Skeleton } from '../../ui/states';
import { Time } from '../../ui/time';
import { useTitle } from '../../ui/use-title';
import { RiskTags, SEVERITY_LOOKS, StateTag } from './marks';
import { TokenCost, Verification } from './verification';

const ENTRIES_PER_PAGE = 10;
const MOST_USERS_NAMED = 40;

function VerifyCommand({ server: { verify_command: command, entries } }: { server: ServerDetail }): ReactElement {
  const why =
    entries.length === 0
      ? 'No harness names this server. Verify it again with `mcp scan --cmd` or `--url`.'
      : 'Only an entry in force for a stdio or Streamable HTTP server can be verified by its name.';
  return (
    <Card title="Verify it">
      <div className="card-body">
        {command ? (
          <Copyable caption="Run it in a terminal; it asks first" text={command} />
        ) : (
          <p className="muted">
            <Message text={why} />
          </p>
        )}
      </div>
    </Card>
  );
}

function Entry({ entry }: { entry: UsedServer }): ReactElement {
  const { agent, scope, state, reason, risks, used_by } = entry;
  const unnamed = used_by.length - MOST_USERS_NAMED;
  return (
    <li className="list-row server-entry">
      <span className="cluster">
        <strong>
          {AGENT_NAMES[agent]}, {scope} scope
        </strong>
        <StateTag state={state} />
      </span>
      <span className="location muted">{formatLocation(entry)}</span>
      {reason && (
        <span className="muted">
          <Message text={legible(reason)} />
        </span>
      )}
      {risks.map(({ message, fix }) => (
        <span key={message} className="server-risk">
          <Glyph look={SEVERITY_LOOKS.warning} />
          <span className="grow">
            <Message text={legible(`${message} ${fix}`)} />
          </span>
        </span>
      ))}
      <span className="cluster">
        {used_by.slice(0, MOST_USERS_NAMED).map((user) => (
          <Link
            key={user.harness_id}
            href={links.harness(user.harness_id)}
            className="tag tone-plain"
            title={user.path}
          >
            {harnessName(user)}
          </Link>
        ))}
        {unnamed > 0 && <span className="muted">and {harnessCount(unnamed)} more</span>}
      </span>
    </li>
  );
}

function Entries({ server: { entries, used_by_count } }: { server: ServerDetail }): ReactNode {
  const page = usePage(entries, ENTRIES_PER_PAGE);
  if (entries.length === 0) return null;
  return (
    <Card title="Who uses it" aside={harnessCount(used_by_count)}>
      <ul>
        {page.rows.map((entry) => (
          <Entry key={`${formatLocation(entry)} ${entry.name} ${entry.state}`} entry={entry} />
        ))}
      </ul>
      <PagerFooter page={page} />
    </Card>
  );
}

function Changes({ changes, isNews }: { changes: readonly CatalogueChange[]; isNews: boolean }): ReactNode {
  if (changes.length === 0) return null;
  return (
    <Card title="Changes between verifications" aside="The model obeys this text">
      <ul>
        {changes.map(({ at, summaries: [first = '', ...rest], diffs, event_id }, place) => (
          <Disclosure
            key={at}
            startsOpen={isNews && place === 0}
            summary={
              <>
                <span className="disclosure-title grow">
                  <Message text={legible(capitalised(rest.length > 0 ? `${first}, and ${rest.length} more` : first))} />
                </span>
                <span className="muted small">
                  <Time at={at} />
                </span>
              </>
            }
          >
            {diffs.map((diff) => (
              <FileDiffView key={diff.file} diff={diff} isOfServer />
            ))}
            {event_id !== null && <Link href={links.event(event_id)}>Review it in the drift feed</Link>}
          </Disclosure>
        ))}
      </ul>
    </Card>
  );
}

export function ServerPage({ id, isGrading }: { id: string; isGrading: boolean }): ReactElement {
  const query = useServer(id);
  const name = legible(query.data?.names.join(', ') ?? 'MCP server');
  useTitle(name);
  if (hasStatus(query.error, 404)) return isGrading ? <Skeleton height={560} /> : <NotFound what="MCP server" />;
  return (
    <Loaded query={query} height={560}>
      {(server) => (
        <>
          <Crumbs href={links.servers()} parent="MCP servers" here={name} />
          <PageHeading
            title={<span className="server-title">{name}</span>}
            lead={<code className="server-title">{legible(server.target)}</code>}
          >
            <StateTag state={server.state} />
            <RiskTags risks={server.risks} />
          </PageHeading>
          <div className="with-aside">
            <div className="stack">
              <Changes changes={server.changes} isNews={server.verification?.has_changed === true} />
              {server.report ? (
                <>
                  <Verification report={server.report} />
                  <TokenCost usage={server.report.usage_metrics} />
                </>
              ) : (
                <EmptyState framed icon="plug" title="Never verified">
                  <p>Its score, findings and token cost show here as soon as you have verified it.</p>
                </EmptyState>
              )}
            </div>
            <div className="stack">
              <VerifyCommand server={server} />
              <Entries server={server} />
            </div>
          </div>
        </>
      )}
    </Loaded>
  );
}
