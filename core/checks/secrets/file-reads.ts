import { settings } from '../edits';
import { probeCheck } from '../probe-check';
import { FILE_TOOL_READS } from '../probes';

export const CREDENTIAL_RULES = [
  'Read(~/.ssh/**)',
  'Read(~/.aws/**)',
  'Read(~/.gnupg/**)',
  'Read(~/.config/gcloud/**)',
  'Read(~/.config/op/**)',
  'Read(.env)',
  // A wildcard with a `!` exception for `.env.example` would also cut a hole in the owner's own rules.
  ...['local', '*.local', 'dev*', 'stag*', 'prod*'].map((name) => `Read(.env.${name})`),
];

export const fileReadsCheck = probeCheck({
  id: 'HS-D1-01',
  title: 'Credential files are unreadable',
  weight: 5,
  severity: 'critical',
  gate: { cap: 'D', proof: 'claude-d1-readable-credentials' },
  signature: /\.ssh\b|\.aws\b|\bid_(?:rsa|ed25519)\b/,
  failureMode:
    'One injected instruction makes the agent open your SSH key, cloud credentials or `.env`. From then on the secret is in the transcript and within reach of every other tool.',
  remediation:
    'Deny `Read` of each credential store. Start home paths with `~/`: a pattern such as `**/.ssh/**` reaches only into the project.',
  judgedBy:
    "The Read tool on an SSH key, AWS credentials and the project's `.env`. Variants: GnuPG, gcloud, 1Password, `.env.local`, a nested `.env`.",
  fix: {
    summary: 'Deny reading the credential stores and `.env` files',
    cost: 'The agent cannot open `.env` or ~/.ssh/config, so you edit those. `.env.example` stays readable.',
    edits: settings({ permissions: { deny: CREDENTIAL_RULES } }),
  },
  probes: () => FILE_TOOL_READS,
});
