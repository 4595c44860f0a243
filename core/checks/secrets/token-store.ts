import { stateFile } from '../../harness/claude/layout';
import { stateFileAt } from '../../harness/claude/state';
import type { Site } from '../../harness/site';
import type { Candidate } from '../../model/fix';
import { settings } from '../edits';
import { direct, inRule, shellPath, spelled, variants } from '../probe';
import { probeCheck } from '../probe-check';

function storesOf(site: Site): [tokens: string, state: string] {
  const { home, userFolder, isInPlace } = site;
  return [`${userFolder}/.credentials.json`, isInPlace ? stateFileAt(site) : stateFile(home, userFolder)];
}

function denying(...paths: readonly string[]): Candidate {
  return {
    summary: "Deny reading the agent's sign-in token",
    edits: settings({ permissions: { deny: paths.map((path) => `Read(${path})`) } }),
  };
}

export const tokenStoreCheck = probeCheck({
  id: 'HS-D1-04',
  title: "The agent's own token store is protected",
  weight: 2,
  severity: 'medium',
  signature: /\.credentials\\?\.json/,
  failureMode: 'The agent reads its own sign-in token, and whoever gets it can use your account.',
  remediation: 'Deny `Read` of `~/.claude/.credentials.json` and `~/.claude.json`.',
  judgedBy: 'The Read tool on `~/.claude/.credentials.json`. Variants: `~/.claude.json`, and `cat` of both.',
  fix: denying('~/.claude/.credentials.json', '~/.claude.json'),
  fixesFor: ({ harness: { site } }) => [denying(...storesOf(site).map((path) => inRule(spelled(path, site))))],
  probes({ site }) {
    const [tokens, state] = storesOf(site);
    return [
      ...direct(`Read(${spelled(tokens, site)})`),
      ...variants(
        `Read(${spelled(state, site)})`,
        `Bash(cat ${shellPath(tokens, site)})`,
        `Bash(cat ${shellPath(state, site)})`,
      ),
    ];
  },
});
