import type { HarnessName } from '../model/drift';
import type { ListedServer, ServerListing, ServerSurvey } from '../model/mcp';
import { shellQuoted } from './identity';

export interface ListedHarness extends ServerListing {
  readonly harness: HarnessName;
}

/** Each entry once for each state that it is in, however many harnesses inherit it. */
export function surveyOf(harnesses: readonly ListedHarness[]): ServerSurvey {
  const entries = new Map<string, { server: ListedServer; users: HarnessName[] }>();
  const usersFirst = harnesses.toSorted(
    ({ harness: one }, { harness: other }) =>
      other.scope.localeCompare(one.scope) || one.path.localeCompare(other.path),
  );
  for (const { harness, servers } of usersFirst) {
    for (const server of servers) {
      const key = [server.id, server.file, server.line, server.name, server.state].join('\0');
      const entry = entries.get(key) ?? { server, users: [] };
      entries.set(key, entry);
      entry.users.push(harness);
    }
  }
  const risks = new Map(harnesses.flatMap(({ risks }) => risks).map((risk) => [`${risk.line}:${risk.file}`, risk]));
  return {
    servers: Array.from(entries.values(), ({ server, users }) => ({
      ...server,
      used_by: users,
      verify_command: users[0] ? verifyCommand(server, users[0]) : null,
    })).sort((one, other) => one.name.localeCompare(other.name)),
    risks: [...risks.values()],
    caveats: [...new Set(harnesses.flatMap(({ caveats }) => caveats))],
  };
}

function verifyCommand({ name, transport, state, agent }: ListedServer, { path }: HarnessName): string | null {
  // A shadowed entry's name leads to the other one.
  if ((transport !== 'stdio' && transport !== 'http') || state === 'shadowed') return null;
  const options = `--in ${path.replace(/^(~\/)?(.*)$/s, (_, home = '', rest) => home + shellQuoted(rest))} --type ${agent}`;
  const words = name.startsWith('-') ? [options, '--', shellQuoted(name)] : [shellQuoted(name), options];
  return `harness-scorecard mcp scan ${words.join(' ')}`;
}
