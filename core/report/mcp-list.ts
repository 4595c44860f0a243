import { formatLocation } from '../model/location';
import { AGENT_NAMES } from '../model/machine';
import type { ListedRisk, ServerSurvey, UsedServer } from '../model/mcp';
import { listOf, plural } from '../model/words';
import { type Paint, paragraphs, plain, wrapped } from './terminal';

const MOST_NAMED = 3;

export function consoleServers({ servers, risks, caveats }: ServerSurvey, paint: Paint): string {
  const starting = servers.filter(({ state }) => state === 'enabled' || state === 'pending');
  const count = (some: readonly UsedServer[]): number => new Set(some.map(({ id }) => id)).size;
  const risky = count(starting.filter((server) => server.risks.length > 0));
  const next = starting.find(({ verify_command }) => verify_command)?.verify_command;
  const total =
    servers.length === 0
      ? 'No MCP server is configured.'
      : `${plural(count(servers), 'server')}, ${count(starting)} set to start, ${risky} of those with a risk. None was started.`;
  return paragraphs([
    ...servers.map((server) => serverLines(server, paint)),
    ...risks.map((risk) => [paint.bold(plain(formatLocation(risk))), ...riskLines(risk, paint)]),
    caveats.flatMap((caveat) => wrapped(`note: ${caveat}`, 0, paint.width)),
    [total, ...(next ? [paint.dim(`To verify one: ${plain(next)}`)] : [])],
  ]);
}

function serverLines(server: UsedServer, paint: Paint): string[] {
  const { name, agent, scope, transport, state, reason, target, env, headers, risks, used_by } = server;
  const standing = paint[state === 'enabled' ? 'green' : state === 'pending' ? 'yellow' : 'dim'](state);
  const paths = used_by.map(({ path }) => path);
  const remarks = [
    `${formatLocation(server)}, for ${listOf(paths, MOST_NAMED)}`,
    env.length > 0 && `environment: ${env.join(', ')}`,
    headers.length > 0 && `headers: ${headers.join(', ')}`,
    reason,
  ];
  return [
    `${paint.bold(plain(name))}  ${[AGENT_NAMES[agent], scope, transport].filter(Boolean).join(', ')}  ${standing}`,
    ...(target ? [`  ${plain(target)}`] : []),
    ...remarks.flatMap((remark) => (remark ? wrapped(remark, 2, paint.width).map(paint.dim) : [])),
    ...risks.flatMap((risk) => riskLines(risk, paint)),
  ];
}

function riskLines({ kind, message, fix }: ListedRisk, paint: Paint): string[] {
  const [first = '', ...rest] = wrapped(`${kind}: ${message} ${fix}`, 2, paint.width);
  return [first.replace(kind, paint.red), ...rest];
}
