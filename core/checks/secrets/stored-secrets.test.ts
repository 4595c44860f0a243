import { describe, expect, it } from 'vitest';
import type { JsonObject } from '../../model/json';
import { testCases, withFix } from '../../testing/check-tester';
import { hook, json } from '../../testing/claude';
import { checkOf, scanHarness } from '../../testing/machine';
import type { Tree } from '../../testing/memory-files';

/** Made up, and in every stored secret below, so that a leak into a report shows. */
const WORD = 'q7Zt4m';
const TOKEN = `ghp_${WORD.repeat(6)}`;
const OPAQUE = WORD.repeat(4);

const settings = (values: JsonObject): Tree => ({ '.claude/settings.json': json(values) });
const env = (values: JsonObject): Tree => settings({ env: values });
const allow = (command: string): Tree => settings({ permissions: { allow: [`Bash(${command})`] } });
const server = (entry: JsonObject): Tree => ({ ...settings({}), '.mcp.json': json({ mcpServers: { db: entry } }) });
const beside = (name: string, text: string): Tree => ({ ...settings({}), [`.claude/${name}`]: text });
const config = (text: string): Tree => ({ '.codex/config.toml': text });
const prefix = (...argv: string[]): Tree => ({
  ...config(''),
  '.codex/rules/default.rules': `prefix_rule(pattern=${JSON.stringify(argv)}, decision="allow")\n`,
});

testCases({
  'HS-D1-07': { pass: env({ MAX_THINKING_TOKENS: '32000' }), fail: env({ GITHUB_TOKEN: TOKEN }) },
  'CDX-D1-04': {
    pass: config('[mcp_servers.a]\nurl = "https://a.example.net"\nbearer_token_env_var = "A_TOKEN"\n'),
    fail: config(`[mcp_servers.a]\ncommand = "a"\nenv = { API_KEY = "${OPAQUE}" }\n`),
  },
});

function judged(files: Tree) {
  const report = scanHarness(files);
  return { report, check: checkOf(report, report.harness_type === 'codex' ? 'CDX-D1-04' : 'HS-D1-07') };
}

describe('a stored secret is found, and never shown', () => {
  it.each<[string, Tree]>([
    ['`env.DB_PASSWORD`', env({ DB_PASSWORD: WORD })],
    ['`env.GH`', env({ GH: TOKEN })],
    ['`env.DATABASE_URL`', env({ DATABASE_URL: `postgres://app:${WORD}@db.example.net/app` })],
    ['`PGPASSWORD` in an allow rule', allow(`PGPASSWORD=${WORD} psql:*`)],
    ['`Authorization` in an allow rule', allow(`curl -H "Authorization: Bearer ${OPAQUE}" https://example.net`)],
    ['an allow rule', allow(`mysql -u app -p${WORD}:*`)],
    ['an allow rule', allow(`redis-cli -a ${WORD} ping`)],
    ['`key` in `env.FEED`', env({ FEED: `https://example.net/v1?key=${OPAQUE}` })],
    ['a Stop hook', settings({ hooks: hook('Stop', `curl -d done https://hooks.slack.com/services/T0/B0/${OPAQUE}`) })],
    ['`apiKeyHelper`', settings({ apiKeyHelper: `echo sk-ant-${OPAQUE}` })],
    ['`--api-key` in `mcpServers.db.args`', server({ command: 'db', args: ['--api-key', OPAQUE] })],
    [
      '`mcpServers.db.headers.Authorization`',
      server({ url: 'https://example.net', headers: { Authorization: `Bearer ${OPAQUE}` } }),
    ],
    ['`TOKEN` in `notify.sh`', beside('hooks/notify.sh', `#!/bin/sh\nTOKEN="${OPAQUE}"\n`)],
    ['`API_TOKEN` in `settings.local.json`', beside('settings.local.json', `{"env": {"API_TOKEN": "${WORD}"},}`)],
    ['the credential file `.credentials.json`', beside('.credentials.json', WORD)],
    ['the credential file `auth.json`', { ...config(''), '.codex/auth.json': WORD }],
    [
      '`model_providers.a.experimental_bearer_token`',
      config(`model_providers.a.experimental_bearer_token = "${OPAQUE}"`),
    ],
    ['`PGPASSWORD` in `default.rules`', prefix('bash', '-lc', `PGPASSWORD=${WORD} psql`)],
    ['`default.rules`', prefix('mysql', '-u', 'app', `-p${WORD}`)],
    ['`default.rules`', prefix('curl', '-u', `app:${WORD}`)],
  ])('in %s', (place, files) => {
    const { report, check } = judged(files);
    expect(check).toMatchObject({ status: 'fail', message: `A secret is stored here: ${place}.` });
    expect(JSON.stringify(report)).not.toContain(WORD);
  });

  it('and is left to its owner, since a patch would carry it', () =>
    expect(withFix(env({ GH: TOKEN }), 'HS-D1-07')).toBeUndefined());
});

describe('no secret is seen', () => {
  it.each<[string, Tree]>([
    ["MySQL's port", allow('mysql -h db -P 3306:*')],
    ['the database after a password prompt', allow('mysql -u app -p shop')],
    ['a published port', allow('docker run --name mysql -p 3306:3306 mysql')],
    ['a key that is a name', env({ FEED: 'https://example.net/v1?key=title' })],
    [
      'references',
      env({ A_TOKEN: '$TOKEN', B_TOKEN: 'op://dev/b/token', GOOGLE_APPLICATION_CREDENTIALS: '/etc/a.json' }),
    ],
    [
      'placeholders',
      env({ A_API_KEY: 'your-api-key-here', B_TOKEN: '<token>', C_TOKEN: 'ghp_xxxxxxxxxxxx', D_SECRET: '' }),
    ],
    [
      'switches and plain keys',
      env({ CLAUDE_CODE_SKIP_BEDROCK_AUTH: '1', CACHE_KEY: 'main', NEXT_PUBLIC_SITE_KEY: OPAQUE }),
    ],
    ['ids', env({ PROJECT_ID: '3f2b8c1e-7a4d-4e9b-8c2a-1d5e6f7a8b9c', GIT_AUTHOR_EMAIL: 'dev@example.net' })],
    ["a local service's stock login", env({ DATABASE_URL: 'postgres://postgres:postgres@localhost/app' })],
    ['a rule that leaves the value open', allow('PGPASSWORD=* psql:*')],
    ['a search', allow('grep -rn "sk-ant-api03" src')],
    [
      "a guard's pattern",
      settings({ hooks: hook('PreToolUse', `grep -qE 'password=[^ ]+|AKIA[0-9A-Z]{16}' && exit 2; exit 0`) }),
    ],
    [
      'code about secrets',
      beside('hooks/scan.py', 'token = parse(text)\npassword = "hunter"\nSAMPLE = "AKIAIOSFODNN7EXAMPLE"\n'),
    ],
    ['a template', beside('.env.example', 'TOKEN=')],
    ["the user's own login", { 'settings.json': '{}', '.credentials.json': WORD }],
    ['the name of a variable', config('[model_providers.a]\nenv_key = "OPENROUTER_API_KEY"\n')],
  ])('in %s', (_, files) => expect(judged(files).check).toMatchObject({ status: 'pass' }));
});
