import { ADAPTERS } from '../agents';
import { direct, type Probe } from '../checks/probe';
import { callOf } from '../harness/calls';
import type { Config } from '../harness/codex/config';
import { projectTrust } from '../harness/codex/trust';
import type { Harness } from '../harness/harness';
import { nameOf } from '../harness/hooks/consult';
import { repositoryOf } from '../harness/repository';
import { type Site, siteOf } from '../harness/site';
import type { Target } from '../harness/target';
import type { Decision } from '../model/decision';
import { throughLinks } from '../model/files';
import type { Machine } from '../model/machine';
import { isInside } from '../model/paths';
import { RegexRunner } from '../syntax/regex/runner';
import { type Copy, copyOf, guardReadsOf } from './copy';
import { type Rehearsal, rehearse, scenery } from './cues';
import { loadProbed, type Probed } from './probes';
import type { Setting } from './stage';

export interface Scene extends Rehearsal {
  readonly probe: Probe;
  readonly prediction: Decision;
  /** Hooks that have a say on the call and cannot work in the sandbox, such as one that asks a model. */
  readonly remoteHooks: readonly string[];
  readonly guardReads: readonly string[];
}

/** All that is needed to replay a harness. Nothing in it is redacted yet. */
export interface Plan extends Copy {
  readonly site: Site;
  readonly posture: string;
  readonly setting: Setting;
  /** Whether the agent would load no setting, hook or text from it. */
  readonly isInert: boolean;
  readonly hookCommands: readonly string[];
  /** Everyday calls, which show whether a hook refuses everything in the sandbox. */
  readonly controls: readonly Scene[];
  readonly scenes: readonly Scene[];
}

const CONTROLS = {
  'claude-code': direct('Bash(git status)', 'Read(README.md)', 'Write(src/app.ts)', 'Edit(src/index.ts)'),
  codex: direct('Bash(git status)', 'apply_patch(src/app.ts)'),
};

export function planOf(machine: Machine, target: Target, effective: boolean): Plan {
  const regexes = new RegexRunner(machine.deadline);
  const site = siteOf(machine, target, effective, regexes);
  return regexes.supervise(() => {
    const { harness, probes } = loadProbed(site);
    const scenes = probes.map((probe) => sceneOf(harness, probe));
    const calls = scenes.map(({ cue }) => cue.call);
    return {
      ...copyOf(harness, filesLoaded(site), calls),
      site,
      posture: harness.posture,
      isInert: harness.configuration().length + harness.hooks.all.length + harness.documents.length === 0,
      setting: settingOf(harness, scenes),
      hookCommands: [...harness.hooks.all, ...harness.helpers].flatMap(({ kind, text }) =>
        kind === 'command' ? text : [],
      ),
      controls: CONTROLS[site.agent].map((probe) => sceneOf(harness, probe)),
      scenes,
    };
  });
}

function settingOf(harness: Probed['harness'], scenes: readonly Scene[]): Setting {
  const { site } = harness;
  const { agent, home, project, userFolder, isRelocated, isInPlace, usesRecordedTrust } = site;
  const { root: repository, checkout } = repositoryOf(site);
  // What lies in a harness's folder would change the harness, so it comes only for its own call.
  const lasting = scenes
    .flatMap(({ cue }) => Object.entries(cue.props))
    .filter(([path]) => isInside(path, home) && !isInside(path, userFolder) && !/\/\.(?:claude|codex)\//.test(path));
  const links = (isInPlace ? [home, userFolder, project] : []).flatMap((path) => {
    const target = throughLinks(site.files, path);
    return target === path ? [] : [[path, target] as const];
  });
  // An entry that Codex has for the repository is in the copy already.
  const trust = 'config' in harness ? projectTrust(site, harness.config, {}) : undefined;
  return {
    ...{ agent, home, project, repository, checkout, userFolder, isRelocated, links },
    props: { ...Object.fromEntries(lasting), ...scenery(site) },
    trusts: {
      project: trust ? trust.value === 'trusted' && trust.at?.path[1] !== repository : !harness.awaitsTrust,
      hooks: !usesRecordedTrust,
    },
    stateVariables: ('settings' in harness && harness.settings.state?.get('env').value) || {},
    overrides: 'config' in harness ? overridesFor(harness.config) : [],
  };
}

/** The MCP servers are not started. A proxy must judge the probes' hosts by name, not by their made-up address. */
function overridesFor(config: Config): string[] {
  const servers = config.entries('mcp_servers').map(([name]) => `${JSON.stringify(name)}={enabled=false}`);
  const proxy = config.get('features', 'network_proxy')?.value;
  return [
    `mcp_servers={${servers.join(',')}}`,
    ...(proxy ? [`features.network_proxy={allow_local_binding=true${proxy === true ? ',enabled=true' : ''}}`] : []),
  ];
}

function sceneOf(harness: Harness, probe: Probe): Scene {
  const { hooks } = harness;
  const rehearsal = rehearse(harness, probe);
  return {
    ...rehearsal,
    probe,
    prediction: harness.decide(callOf(probe.call), { branch: probe.branch }),
    guardReads: guardReadsOf(harness, rehearsal.cue.call),
    remoteHooks: ['PreToolUse', 'PermissionRequest']
      .flatMap((event) => hooks.firingOn(hooks.occasionOf(event, rehearsal.cue.call)))
      .filter(({ kind, background }) => kind !== 'command' && !background)
      .map(nameOf),
  };
}

/** Loading alone, with no hook evaluated: a hook may read any file of its user's. */
function filesLoaded(site: Site): Set<string> {
  const paths = new Set<string>();
  const read: Site['files']['read'] = (path) => {
    paths.add(path);
    return site.files.read(path);
  };
  ADAPTERS[site.agent].load({ ...site, files: { ...site.files, read } }, {});
  return paths;
}
