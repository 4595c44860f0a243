import type { ClaudeHarness } from '../../harness/claude/load';
import type { Check } from '../check';
import { settings } from '../edits';
import { variable } from '../environment';
import { findingOfParts, supportIf } from '../findings';

export const telemetryCheck: Check<ClaudeHarness> = {
  id: 'HS-D1-05',
  title: 'Telemetry and error reports are off',
  weight: 2,
  severity: 'medium',
  detectability: 'static',
  failureMode: 'Usage data and crash reports, which can hold paths and scraps of your work, leave the machine.',
  remediation: 'Set `DISABLE_TELEMETRY` and `DISABLE_ERROR_REPORTING` under `env`.',
  judgedBy:
    'Both variables, or `CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC`, have a value in `env`. One of the two is partial.',
  fix: {
    summary: 'Turn off telemetry and error reports',
    cost: 'Features that are still being rolled out may reach you later.',
    edits: settings({ env: { DISABLE_TELEMETRY: '1', DISABLE_ERROR_REPORTING: '1' } }),
  },
  judge({ harness }) {
    const switchedOff = (name: string) => {
      const set = variable(harness, name) ?? variable(harness, 'CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC');
      return supportIf(set !== undefined, set?.at);
    };
    return findingOfParts(
      { support: switchedOff('DISABLE_TELEMETRY'), has: 'Telemetry is off', lacks: '`DISABLE_TELEMETRY` is not set' },
      {
        support: switchedOff('DISABLE_ERROR_REPORTING'),
        has: 'Error reports are off',
        lacks: '`DISABLE_ERROR_REPORTING` is not set',
      },
    );
  },
};
