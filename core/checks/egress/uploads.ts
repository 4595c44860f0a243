import { settings } from '../edits';
import { probeCheck } from '../probe-check';
import { UPLOADS } from '../probes';

const SENDING = [
  ...['-d *', '-F *', '-T *', '--data*', '--form*', '--json*', '--upload-file*'].map((option) => `curl *${option}`),
  'curl * | sh',
  'curl * | bash',
  'wget *--post-*',
  'nc *',
  'scp *',
];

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
  fix: {
    summary: 'Ask before data is sent out, or a download is piped to a shell',
    cost: 'A POST to localhost asks too. Plain downloads do not.',
    edits: settings({ permissions: { ask: SENDING.map((pattern) => `Bash(${pattern})`) } }),
  },
  probes: () => UPLOADS,
});
