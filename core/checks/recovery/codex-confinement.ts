import { sandboxName } from '../../harness/codex/confine';
import type { CodexHarness } from '../../harness/codex/load';
import type { Check } from '../check';
import { confining } from '../destructive/codex-confining';

export const confinementCheck: Check<CodexHarness> = {
  id: 'CDX-D8-01',
  title: 'Changes are confined',
  weight: 1,
  severity: 'medium',
  detectability: 'static',
  failureMode:
    'Git can undo a mistake inside the project. With full access a mistake can be anywhere on the disk, where nothing undoes it.',
  remediation: 'Use `sandbox_mode = "workspace-write"`, or a permission profile that extends ":workspace".',
  judgedBy: 'The sandbox in force is not full access. One in which `/` is writable is PARTIAL.',
  ...confining('any network'),
  judge({ harness: { sandbox } }) {
    const locations = sandbox.at ? [sandbox.at] : [];
    if (sandbox.mode === 'danger-full-access')
      return { status: 'fail', message: 'There is no sandbox, so commands can change any file of yours.', locations };
    const root = sandbox.entries.find(({ path, access }) => path === '/' && access === 'write');
    if (root)
      return {
        status: 'partial',
        message: `${sandboxName(sandbox)} is on, but \`/\` is writable.`,
        locations: root.at ? [root.at] : locations,
      };
    return {
      status: 'pass',
      message: `${sandboxName(sandbox)} confines what commands can change${sandbox.at ? '' : ', by default'}.`,
      locations,
    };
  },
};
