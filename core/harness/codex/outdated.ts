import { code } from '../../model/words';
import type { ConfigNode } from '../../syntax/config-node';
import type { Loader } from '../loader';
import type { Config, ConfigLayer } from './config';
import { RELEASE } from './release';
import { refuseToStart } from './validate';

function report(loader: Loader, what: string, cure: string, at: ConfigNode): void {
  loader.fault(
    'value-outdated',
    `${RELEASE} does not start with ${code(what)}; it is graded as older releases read it. ${cure}`,
    at,
  );
}

/** The table that `profile = "x"` selected in older releases, as a layer on top of the file that names it. */
export function legacyProfileLayer(loader: Loader, { layer, root }: ConfigLayer): ConfigLayer[] {
  const selector = root.get('profile');
  const name = selector.string;
  const profiles = root.get('profiles');
  if (name === undefined) {
    if (profiles.exists) {
      const cure = 'Move each to `<name>.config.toml` beside this file, and start Codex with `--profile <name>`.';
      loader.note('key-ignored', `\`[profiles.*]\` tables do nothing in ${RELEASE}. ${cure}`, profiles);
    }
    return [];
  }
  const selected = profiles.get(name);
  if (!selected.exists) {
    refuseToStart(loader, `\`profile\` names "${name}", which this file does not define. Remove the line`, selector);
    return [];
  }
  const cure = `Move the keys of \`[profiles.${name}]\` to the top level, or to ${name}.config.toml for \`--profile ${name}\`.`;
  report(loader, `profile = "${name}"`, cure, selector);
  return [{ layer, root: selected }];
}

export function reportOutdatedValues(loader: Loader, config: Config): void {
  const policy = config.get('approval_policy');
  if (policy?.string === 'untrusted') {
    const cure = 'Write "on-request", and mark a project `trust_level = "untrusted"` to be asked about every command.';
    report(loader, 'approval_policy = "untrusted"', cure, policy);
  }
  if (policy?.get('reject').exists)
    report(loader, 'approval_policy.reject', 'Write `granular`, with each of its values turned round.', policy);
  for (const [name] of config.entries('model_providers')) {
    const api = config.get('model_providers', name, 'wire_api');
    if (api?.string === 'chat') report(loader, 'wire_api = "chat"', 'Write "responses".', api);
  }
}
