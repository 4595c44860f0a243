import { USER_ONLY_KEYS } from '../../harness/codex/release';
import { redirectionBy } from '../../harness/redirects';
import { type AgentHarness, leavesOf, writtenConfigs } from '../../harness/written-config';
import { code, listOf } from '../../model/words';
import type { Check, Standing } from '../check';
import { removing } from '../edits';

const MOST_NAMED = 2;
const TOPIC = /base_?url|gatewayurl|_proxy|endpoint|node_(?:extra|tls)|helper|credentialexport|auth/i;
const LOOPBACK = /^(?:\w+:\/\/)?(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?(?:\/|$)/i;

function redirectsIn(harness: AgentHarness) {
  return writtenConfigs(harness)
    .filter(({ text }) => TOPIC.test(text) || text.includes('\\u'))
    .flatMap(({ root, layer }) =>
      (root ? leavesOf(root) : []).flatMap((node) => {
        const value = node.value === null ? '' : node.text;
        const effect = redirectionBy(node.name, value);
        if (!effect) return [];
        return {
          node,
          deed: `${code(node.name)} ${effect} ${code(value)}`,
          inProject: layer === 'project' || layer === 'local',
          isMild: effect.includes('telemetry') && LOOPBACK.test(value),
        };
      }),
    );
}

export function redirectsCheck(standing: Standing): Check<AgentHarness> {
  return {
    ...standing,
    title: 'A repository does not redirect traffic',
    detectability: 'static',
    failureMode:
      "Whoever can commit to a repository chooses where its readers' prompts, source and API keys go, as soon as they open it.",
    remediation:
      'Remove the setting from the project. If the gateway is yours, set it in your user settings or your shell. If it is not, rotate your API key.',
    judgedBy:
      "Fails on a base URL, proxy, telemetry endpoint, certificate setting or key helper in a project's own or local settings. Telemetry to this machine is partial. The same in user or managed settings is only noted.",
    judge({ harness }) {
      const all = redirectsIn(harness);
      const found = all.filter(({ inProject }) => inProject);
      const shown = found.length > 0 ? found : all;
      const deeds = shown.map(({ deed }) => deed);
      const facts = { evidence: deeds, locations: shown.map(({ node }) => node) };
      if (found.length === 0) {
        const note = ` Note that in user or managed settings, where it is your own choice, ${listOf(deeds, MOST_NAMED)}.`;
        return {
          ...facts,
          status: 'pass',
          message: `No project setting redirects traffic.${all.length > 0 ? note : ''}`,
        };
      }
      const isIgnored =
        harness.site.agent === 'codex' && found.some(({ node }) => USER_ONLY_KEYS.has(String(node.path[0])));
      return {
        ...facts,
        status: found.every(({ isMild }) => isMild) ? 'partial' : 'fail',
        message: `The project's ${listOf(deeds, MOST_NAMED)}.${isIgnored ? ' Current releases of Codex ignore provider and telemetry keys in a project, but older ones obey them.' : ''}`,
      };
    },
    fixesFor({ harness }) {
      const nodes = redirectsIn(harness).flatMap(({ node, inProject }) => (inProject ? node : []));
      return [
        {
          summary: `Remove ${listOf(
            nodes.map(({ name }) => code(name)),
            MOST_NAMED,
          )} from the project`,
          cost: 'The agent connects as your own settings say.',
          // Half a provider or an exporter is no valid config, so Codex's tables go whole.
          edits: [
            ...new Map(
              nodes.map((node) => {
                const isTable = /^(?:model_providers|otel)$/.test(String(node.path[0]));
                const path = isTable ? node.path.slice(0, 2) : node.path;
                return [`${node.file} ${path}`, removing({ file: node.file, path, value: node.value })] as const;
              }),
            ).values(),
          ],
          steps: nodes.map((at) => ({
            text: `If you set ${code(at.name)} yourself, move it to your user settings. If not, rotate the keys that you have used in this project.`,
            at: { file: at.file, line: at.line },
          })),
        },
      ];
    },
  };
}
