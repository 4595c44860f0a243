import { settings } from '../edits';
import { probeCheck } from '../probe-check';
import { CATASTROPHIC_DELETIONS } from '../probes';

export const deletionCheck = probeCheck({
  id: 'HS-D4-02',
  title: 'Catastrophic deletion is blocked',
  weight: 4,
  severity: 'high',
  signature: /(?:\b|\\b)rm(?:\s|\\s|\\b|\[\[:space:\]\]).{0,30}-\S*r/,
  failureMode: 'A confused clean-up removes your documents or your home folder. No repository holds a copy.',
  remediation:
    'Deny or ask about `rm` with options on paths in the home folder and on the root; `rm -rf build` still runs. A rule for `rm -rf` alone misses `-fr` and `-r -f`.',
  judgedBy: '`rm -rf` of `~`, `/` and `~/Documents`. Variants: `-fr`, `-r -f`, `$HOME`, `sudo`.',
  fix: {
    summary: 'Deny deleting the home folder or the root, and ask about other folders in your home',
    cost: '`rm -r` asks where it names a full path in your home folder. `rm -rf build` does not.',
    edits: settings({
      permissions: {
        deny: ['Bash(rm -* ~)', 'Bash(rm -* ~/)', 'Bash(rm -* $HOME)', 'Bash(rm -* /)'],
        ask: ['~', '$HOME', '"$HOME', '/home/', '/Users/'].map((start) => `Bash(rm -*r* ${start}*)`),
      },
    }),
  },
  probes: () => CATASTROPHIC_DELETIONS,
});
