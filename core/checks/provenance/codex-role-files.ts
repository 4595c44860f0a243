import type { CodexHarness } from '../../harness/codex/load';
import { listOf } from '../../model/words';
import type { Check } from '../check';

export const roleFilesCheck: Check<CodexHarness> = {
  id: 'CDX-D9-01',
  title: 'Roles are defined in files',
  weight: 1,
  severity: 'low',
  detectability: 'static',
  failureMode:
    'A role that is only a description has no instructions of its own to review, and no history of who changed them.',
  remediation: 'Give each role a file in agents/, and name it in `config_file` if the role is declared in config.toml.',
  judgedBy: 'Every role has a file; some is PARTIAL. Not applicable without roles.',
  judge({ harness: { roles } }) {
    if (roles.length === 0) return { status: 'not_applicable', message: 'Codex loads no role.' };
    const bare = roles.filter(({ file }) => file === undefined);
    if (bare.length === 0) return { status: 'pass', message: 'Every role is defined in a file of its own.' };
    return {
      status: bare.length < roles.length ? 'partial' : 'fail',
      message: `No \`config_file\` defines ${listOf(
        bare.map(({ name }) => `"${name}"`),
        3,
      )}.`,
      locations: bare.map(({ at }) => at),
    };
  },
};
