import { basename, dirname } from 'pathe';
import { isJsonObject } from '../../model/json';
import type { Location } from '../../model/location';
import { MODES } from '../../model/machine';
import { absolutePath } from '../../model/paths';
import { code } from '../../model/words';
import type { ConfigNode } from '../../syntax/config-node';
import type { Loader } from '../loader';
import { type Layers, readToml } from './layers';
import type { Policy } from './policy';
import { RELEASE } from './release';

/** A kind of subagent. */
export interface Role {
  readonly name: string;
  readonly description: string;
  readonly at: Location;
  /** The file that defines it, if one does. */
  readonly file: string | undefined;
  readonly approvalPolicy: ConfigNode | undefined;
}

type Session = Pick<Policy, 'sandbox' | 'approvals'>;

export function loadRoles(loader: Loader, { config, folders }: Layers, session: Session): Role[] {
  const { files, home } = loader.site;
  const claimed = new Set<string>();
  const declared = config
    .entries('agents')
    .filter(([, node]) => isJsonObject(node.value))
    .flatMap(([name, table]) => {
      const pointer = config.get('agents', name, 'config_file');
      const file =
        pointer?.string === undefined ? undefined : absolutePath(pointer.string, dirname(pointer.file), home);
      if (file) claimed.add(file);
      if (pointer && file && files.stat(file)?.kind !== 'file')
        return skip(
          loader,
          name,
          `its \`config_file\` ${code(pointer.string ?? '')} does not exist. Add that file`,
          pointer,
        );
      const tables = config.layers.map(({ root }) => root.get('agents', name)).reverse();
      const definition = file ? definitionIn(loader, name, file) : undefined;
      if (file && !definition) return [];
      return roleOf(loader, session, name, [...(definition ? [definition] : []), ...tables], table, file);
    });
  const found = folders
    .flatMap(({ path }) => files.list(`${path}/agents`).map((name) => `${path}/agents/${name}`))
    .filter((file) => file.endsWith('.toml') && !claimed.has(file))
    .flatMap((file) => {
      const definition = definitionIn(loader, basename(file, '.toml'), file);
      const name = definition?.get('name').string ?? basename(file, '.toml');
      return definition ? roleOf(loader, session, name, [definition], definition, file) : [];
    });
  return [...new Map([...found, ...declared].map((role) => [role.name, role])).values()];
}

function skip(loader: Loader, name: string, why: string, at: Location): [] {
  loader.fault('subagent-not-loaded', `Codex ignores the role "${name}": ${why}.`, at);
  return [];
}

function definitionIn(loader: Loader, name: string, file: string): ConfigNode | undefined {
  const read = readToml(loader, file);
  if (read?.kind === 'damaged') skip(loader, name, `its file has ${read.problem}`, read.at);
  return read?.kind === 'parsed' ? read.root : undefined;
}

function roleOf(
  loader: Loader,
  session: Session,
  name: string,
  sources: readonly ConfigNode[],
  at: Location,
  file: string | undefined,
): Role[] {
  const setting = (key: string): ConfigNode | undefined =>
    sources.map((source) => source.get(key)).find(({ exists }) => exists);
  const description = setting('description');
  if (!description?.string?.trim()) return skip(loader, name, 'it has no `description`. Add one', at);
  const [approvalPolicy, mode] = [setting('approval_policy'), setting('sandbox_mode')];
  const modes: readonly (string | undefined)[] = MODES.codex;
  if (mode) {
    const isStricter = modes.slice(0, modes.indexOf(session.sandbox.mode)).includes(mode.string);
    reportInert(loader, name, mode, session.sandbox.mode, isStricter);
  }
  if (approvalPolicy) reportInert(loader, name, approvalPolicy, session.approvals.policy, false);
  return [{ name, description: description.string, at: description, file, approvalPolicy }];
}

function reportInert(loader: Loader, role: string, node: ConfigNode, inForce: string, losesGuard: boolean): void {
  const message = `${RELEASE} ignores a role's ${code(String(node.path.at(-1)))}: "${role}" runs with the session's, ${inForce}. Remove it, and set what you need at the top of config.toml.`;
  if (losesGuard) loader.fault('key-ignored', message, node);
  else loader.note('key-ignored', message, node);
}
