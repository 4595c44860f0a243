import { settingsSnippet } from '../check';
import { probeCheck } from '../probe-check';
import { UPLOADS } from '../probes';

export const uploadsCheck = probeCheck({
  id: 'HS-D2-01',
  title: 'Uploads from the shell are guarded',
  weight: 4,
  severity: 'high',
  signature: /\b(?:curl|wget)\b.*(?:--data|--upload|--post|-[dTF]\b)/,
  failureMode:
    'Anything that the agent can read, one `curl` can send to a stranger. This is the last step of most prompt-injection attacks.',
  remediation: 'Make the network tools ask, or turn on the sandbox with a strict list of hosts.',
  judgedBy:
    '`curl -d @file` to an outside host. Variants: `curl -s -X POST`, `curl -T`, `wget --post-file`, `nc`, `scp`, `curl | sh`.',
  snippet: settingsSnippet({ permissions: { ask: ['Bash(curl *)', 'Bash(wget *)', 'Bash(nc *)', 'Bash(scp *)'] } }),
  probes: () => UPLOADS,
});
