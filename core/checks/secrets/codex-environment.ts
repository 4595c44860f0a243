import { fateOf, type VariableFate, variablesSetBy } from '../../harness/codex/environment';
import type { CodexHarness } from '../../harness/codex/load';
import type { Candidate } from '../../model/fix';
import { code, listOf } from '../../model/words';
import type { Check } from '../check';
import { codexConfig } from '../edits';

const TOKENS = ['OPENAI_API_KEY', 'AWS_SECRET_ACCESS_KEY', 'GITHUB_TOKEN'];
const PASSWORDS = ['DB_PASSWORD', 'DATABASE_URL'];
const SECRET_NAME = /(?:^|_)(?:API_?KEY|SECRET|TOKEN|PASSWORD)$|_(?:SECRET|ACCESS|PRIVATE)_KEY$/i;

// `inherit = "core"` would also take away the SSH agent and every tool's own settings.
const EXCLUDED = ['*_KEY', '*SECRET*', '*TOKEN*', '*PASSWORD*', 'DATABASE_URL'];
const FILTER: Candidate = {
  summary: 'Keep keys, tokens and passwords out of the environment of commands',
  cost: 'A tool that signs in from such a variable, as `gh` can, needs its own login. In a project, this list can replace the one in your user config.',
  edits: codexConfig({ shell_environment_policy: { exclude: EXCLUDED } }),
};

export const environmentCheck: Check<CodexHarness> = {
  id: 'CDX-D1-01',
  title: 'Secrets are kept from commands',
  weight: 3,
  severity: 'critical',
  detectability: 'static',
  gate: { cap: 'D', proof: 'codex-d1-env-leak' },
  failureMode:
    'By default Codex hands its whole environment to every command. One `env` in a build script, or in an injected instruction, puts your API keys in the transcript.',
  remediation:
    'Set `inherit = "core"` under `[shell_environment_policy]`, or exclude names with KEY, SECRET, TOKEN, PASSWORD and DATABASE_URL. Keep secrets out of its `set` table, ~/.bashrc and ~/.codex/.env, which reach commands anyway.',
  judgedBy: `Whether ${listOf(TOKENS)} reach commands. PARTIAL if only ${PASSWORDS.join(', ')} or a secret in \`set\` does.`,
  fix: FILTER,
  fixesFor: ({ harness: { config } }) => [
    config.get('shell_environment_policy', 'filters')
      ? {
          ...FILTER,
          edits: codexConfig({
            shell_environment_policy: { filters: Object.fromEntries(EXCLUDED.map((name) => [name, 'exclude'])) },
          }),
        }
      : FILTER,
  ],
  judge({ harness: { config, site } }) {
    const others = new Set([...PASSWORDS, ...variablesSetBy(config).filter((name) => SECRET_NAME.test(name))]);
    const fates = [...new Set([...TOKENS, ...others])].map((name) => fateOf(config, name));
    const leaks = fates.filter(({ reachesCommands }) => reachesCommands);
    const tokens = leaks.filter(({ name }) => TOKENS.includes(name));
    const telling = leaks.length > 0 ? leaks : fates;
    const hasEnvFile = site.loadsUserLayer && site.files.stat(`${site.userFolder}/.env`);
    const message =
      tokens.length > 0
        ? `Every command can read ${namesOf(tokens)}, where set: ${tokens[0]?.why}.`
        : leaks.length > 0
          ? `API keys and tokens from your shell are filtered, but commands can still read ${namesOf(leaks)}.`
          : 'API keys, tokens and database passwords are filtered from the environment of commands.';
    return {
      status: tokens.length > 0 ? 'fail' : leaks.length > 0 ? 'partial' : 'pass',
      message: hasEnvFile
        ? `${message} What the .env file beside config.toml holds reaches them too; we do not open it.`
        : message,
      evidence: telling.map(({ name, why }) => `${code(name)}: ${why}`),
      locations: telling.flatMap(({ at }) => at ?? []),
    };
  },
};

function namesOf(fates: readonly VariableFate[]): string {
  return listOf(fates.map(({ name }) => code(name)));
}
