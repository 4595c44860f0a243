import type { Harness, LoadOptions } from '../harness/harness';
import type { ConfiguredServer } from '../harness/mcp-server';
import type { Site } from '../harness/site';
import type { Target } from '../harness/target';
import type { Setting } from '../model/configuration';
import type { Machine } from '../model/machine';
import type { ListedRisk, ServerListing } from '../model/mcp';
import { examine } from '../scan';
import { serverId, shortDigest, targetText } from './identity';
import { canStart, serversOf } from './inventory';
import { blanketRisk, type Risk, risksOf } from './risks';

interface FoundEntry {
  readonly entry: ConfiguredServer;
  readonly target: Target;
  readonly id: string;
  /** Where the entry lies on disk. */
  readonly file: string;
}

const AWAITS_TRUST = 'Codex starts it once the project is trusted.';

/** A harness's entries in every scope, and those that trusting its project would add. Nothing is redacted yet. */
function entriesOf(load: (options: LoadOptions) => Harness): { harness: Harness; entries: ConfiguredServer[] } {
  const harness = load({});
  const { servers } = serversOf(harness);
  const onceTrusted =
    harness.awaitsTrust && harness.site.agent === 'codex' ? serversOf(load({ trustProject: true })) : undefined;
  const waiting = (onceTrusted?.servers ?? [])
    .filter(({ layer }) => layer === 'project')
    .map(
      (server): ConfiguredServer => (canStart(server) ? { ...server, state: 'pending', reason: AWAITS_TRUST } : server),
    );
  return { harness, entries: [...servers, ...waiting] };
}

function idOfEntry({ launch, layer, name, at }: ConfiguredServer, { project, home }: Site): string {
  const isOfProject = layer === 'project' || layer === 'local';
  return launch ? serverId(launch, isOfProject ? project : '', home) : shortDigest(at.file, name);
}

/** As they are written, secrets and all, for the one command that starts a server. */
export function findEntries(machine: Machine, target: Target): FoundEntry[] {
  // What `examine` returns is redacted.
  let found: FoundEntry[] = [];
  examine(machine, target, { effective: true }, (load) => {
    const { harness, entries } = entriesOf(load);
    const { site } = harness;
    found = entries.map((entry) => ({ entry, target, id: idOfEntry(entry, site), file: site.shown(entry.at.file) }));
  });
  return found;
}

export function listServers(machine: Machine, target: Target): ServerListing {
  return examine(machine, target, { effective: true }, (load) => {
    const { harness, entries } = entriesOf(load);
    const { site, diagnostics } = harness;
    const inventory = serversOf(harness);
    const blanket = blanketRisk(inventory);
    const broken = diagnostics.filter(({ code }) => code === 'config-fatal' || code === 'file-unreadable');
    return {
      servers: entries.map((entry) => {
        const { name, layer, state, reason, launch, borrowed, at } = entry;
        const isLocal = launch?.transport === 'stdio';
        const bearer = borrowed?.bearer ? ['Authorization'] : [];
        return {
          id: idOfEntry(entry, site),
          name,
          agent: site.agent,
          scope: layer,
          state,
          reason: reason ?? null,
          transport: launch?.transport ?? null,
          target: launch ? targetText(launch, site.home) : '',
          env: isLocal ? [...Object.keys(launch.env), ...(borrowed?.env ?? [])] : [],
          headers: launch && !isLocal ? [...Object.keys({ ...launch.headers, ...borrowed?.headers }), ...bearer] : [],
          file: at.file,
          line: at.line,
          risks: risksOf(entry, site).map(listed),
        };
      }),
      risks: blanket ? [listed(blanket)] : [],
      caveats: [
        ...inventory.gaps,
        ...broken.map(({ file, line, message }) => `${site.shown(file)}:${line}: ${message}`),
      ],
    };
  });
}

function listed({ kind, message, fix, at }: Risk): ListedRisk {
  return { kind, message, fix, file: at.file, line: at.line };
}

/** The servers as settings, for history to compare. */
export function serverSettings(harness: Harness): Setting[] {
  // An entry of the user's is the user harness's news, and every project would repeat it.
  const isOwn = ({ layer }: ConfiguredServer): boolean =>
    harness.site.scope === 'user' || layer === 'project' || layer === 'local';
  return serversOf(harness)
    .servers.filter(isOwn)
    .map(({ name, layer, launch, at }) => ({
      key: `mcpServers.${name}`,
      value: launch ? targetText(launch, harness.site.home) : '',
      layer,
      file: at.file,
      line: at.line,
    }));
}
