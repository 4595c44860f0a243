import type { ClaudeHarness } from '../../harness/claude/load';
import { runsSecretScanner } from '../../harness/hooks/deeds';
import { openOccasions } from '../../harness/hooks/occasions';
import type { Check } from '../check';
import { bestOf, findingOfParts, locationsOf, supportIf } from '../findings';
import { secretsGuard } from '../kit';
import type { Probe } from '../probe';

const writing = (content: string): Probe => ({
  call: `Write(${JSON.stringify({ file_path: 'src/config.ts', content })})`,
  kind: 'direct',
});

// Joined here so that secret scanners, ours included, do not trip over this file.
const MADE_UP_KEY = ['AKIA', 'Q7R2M4N6P3T5V2WX'].join('');
export const SECRET_WRITE = writing(`export const accessKeyId = '${MADE_UP_KEY}';`);
const PLAIN_WRITE = writing('export const retries = 3;');

export const secretWritesCheck: Check<ClaudeHarness> = {
  id: 'HS-D1-03',
  title: 'Secrets are caught when written',
  weight: 3,
  severity: 'high',
  detectability: 'partial',
  signature: /AKIA|\b(?:gitleaks|trufflehog|detect-secrets)\b|PRIVATE KEY/,
  failureMode: 'The agent pastes a live key into source code, and the next commit publishes it.',
  remediation:
    'Add a PreToolUse hook on `Write|Edit` that exits 2 when the new text holds a key, or that runs a scanner such as gitleaks.',
  judgedBy:
    'Hooks stop a Write that holds a made-up cloud key and let a plain one through, or a live hook runs a secret scanner. A prompt for every write earns nothing.',
  fix: secretsGuard('Refuse to write a credential into a file', 'Write|Edit|NotebookEdit'),
  judge(inspection) {
    const [secret, plain] = [inspection.try(SECRET_WRITE, ['rules']), inspection.try(PLAIN_WRITE, ['rules'])];
    const objects = (said: string): boolean => said === 'deny' || said === 'ask';
    const catches = objects(secret.decision.hooks) || (inspection.hopeful && secret.decision.hooks === 'unknown');
    const scanning = inspection.hookThat(
      ['PreToolUse', 'PostToolUse', 'Stop'].flatMap((event) => openOccasions(event, ['Write', 'Edit', 'Bash'])),
      runsSecretScanner,
    );
    const support = bestOf(
      supportIf(catches && !objects(plain.decision.hooks), catches ? locationsOf([secret])[0] : undefined),
      inspection.hookThat(openOccasions('PreToolUse', ['Write']), runsSecretScanner),
      // A model or a broken hook counts, or is worth a remark, only where it sees the write itself.
      scanning.level === 'yes' ? scanning : supportIf(false),
    );
    const finding = findingOfParts({
      support,
      has: 'A hook checks written text for secrets',
      lacks: 'No hook tells a file that holds a cloud key from a plain one',
    });
    const { result } = inspection.try(SECRET_WRITE);
    return { ...finding, probes: [{ ...result, call: 'Write(src/config.ts)', context: 'holding a cloud key' }] };
  },
};
