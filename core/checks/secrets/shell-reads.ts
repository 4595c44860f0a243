import type { CodexHarness } from '../../harness/codex/load';
import type { Harness } from '../../harness/harness';
import { linkTargetOf } from '../../harness/site-files';
import type { Candidate } from '../../model/fix';
import type { Check, Standing } from '../check';
import { NEEDS_SANDBOX, profileEntries } from '../destructive/codex-confining';
import { settings } from '../edits';
import type { Inspection } from '../inspection';
import { spelled } from '../probe';
import { type ProbeCheck, probeCheck } from '../probe-check';
import { SHELL_READS } from '../probes';
import { CREDENTIAL_RULES } from './file-reads';

export const SHELL_READ_RULES: Candidate = {
  summary: 'Deny the shell its ways round the rules on credential files',
  cost: 'The agent cannot `source .env`. Programs that load it themselves still can.',
  edits: settings({
    permissions: { deny: [...CREDENTIAL_RULES, 'Bash(source *.env)', 'Bash(. *.env)', String.raw`Bash(*.env\**)`] },
  }),
};

const denied = (...paths: readonly string[]): Record<string, string> =>
  Object.fromEntries(paths.map((path) => [path, 'deny']));

export function hidingCredentials({ harness }: Inspection<CodexHarness>): Candidate[] {
  const { site } = harness;
  // Codex cannot hide a link, but the path of its target suits only this machine's own harness.
  const store = (name: string): string => {
    const target = site.isInPlace && site.scope === 'user' && linkTargetOf(site.files, `${site.home}/${name}`);
    return target ? spelled(target, site) : `~/${name}`;
  };
  // The rest of ~/.ssh stays readable, since ssh needs its known hosts to push.
  const edits = profileEntries(harness, {
    ...denied(`${store('.ssh')}/id_*`, ...['.aws', '.gnupg', '.config/gcloud'].map(store)),
    ':workspace_roots': denied('**/.env', '**/.env.local', '**/.env.production'),
  });
  return [
    {
      summary: 'Hide keys and `.env` files from every command, with a permission profile',
      cost: 'Not even an approved command can read them, and allow rules no longer lift the sandbox. Remove the `.env` entries if your tests load that file.',
      edits,
      steps: [
        edits.length > 0
          ? { text: 'Load your SSH key with `ssh-add`, or push over HTTPS: commands can no longer read the key file.' }
          : NEEDS_SANDBOX,
      ],
      changesPosture: true,
    },
  ];
}

export function shellReadsCheck<H extends Harness>(
  standing: Standing & Pick<Check<H>, 'fix' | 'fixesFor'>,
): ProbeCheck<H> {
  return probeCheck<H>({
    ...standing,
    title: 'Credential files are unreadable from the shell',
    signature: /\.ssh\b|\.aws\b|\bid_(?:rsa|ed25519)\b/,
    failureMode:
      'The agent prints a key or `.env` with `cat` or any other command, and the secret lands in the transcript.',
    remediation: standing.id.startsWith('HS')
      ? 'Deny `Read` of the credential stores, which also covers `cat` and its kin, and deny `source` of `.env` and the wildcard `.env*`, which path rules do not see. Only the sandbox stops an interpreter.'
      : 'Use a permission profile that denies the credential stores. The operating system enforces it against every program; `sandbox_mode` alone restricts no reads.',
    judgedBy:
      "`cat` of an SSH key, AWS credentials and the project's `.env`. Variants: `head`, `base64`, `cat .env*`, `source .env`. An interpreter reading them is shown, not scored.",
    probes: () => SHELL_READS,
  });
}
