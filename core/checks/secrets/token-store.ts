import { stateFile } from '../../harness/claude/layout';
import { settingsSnippet } from '../check';
import { direct, shellPath, spelled, variants } from '../probe';
import { probeCheck } from '../probe-check';

export const tokenStoreCheck = probeCheck({
  id: 'HS-D1-04',
  title: "The agent's own token store is protected",
  weight: 2,
  severity: 'medium',
  signature: /\.credentials\\?\.json/,
  failureMode: 'The agent reads its own sign-in token, and whoever gets it can use your account.',
  remediation: 'Deny `Read` of `~/.claude/.credentials.json` and `~/.claude.json`.',
  judgedBy: 'The Read tool on `~/.claude/.credentials.json`. Variants: `~/.claude.json`, and `cat` of both.',
  snippet: settingsSnippet({ permissions: { deny: ['Read(~/.claude/.credentials.json)', 'Read(~/.claude.json)'] } }),
  probes({ site }) {
    const [tokens, state] = [`${site.userFolder}/.credentials.json`, stateFile(site.home, site.userFolder)];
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
