import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { requireTargets } from './harness/target';
import { redact, redactFile } from './redact';
import { effectiveConfiguration } from './scan';
import { json } from './testing/claude';
import { HOME, machineWith } from './testing/machine';

const hide = (text: string): string => redact(text, HOME);

describe('redaction', () => {
  it.each([
    'Bash(PGPASSWORD=hunter2 psql)',
    'Bash(export API_TOKEN=hunter2:*)',
    `MY_API_KEY='hunter2 and more' run`,
    '"GITHUB_TOKEN": "hunter2"',
    String.raw`"Bash(DB_PASS=\"hunter2\" migrate)"`,
    'password = "hunter2"',
    'api_key: hunter2',
    'deploy --token=hunter2',
    'deploy --api-key hunter2',
    '"args": ["--api-key", "hunter2"]',
    'curl -H "Authorization: Bearer hunter2"',
    'curl -H "X-Api-Key: hunter2"',
    'curl -u admin:hunter2 https://example.net',
    'mysql -u root -phunter2 shop',
    'postgres://app:hunter2@db.example.net/shop',
    'https://example.net/feed?access_token=hunter2&page=2',
    'postgres://app:p@hunter2@localhost/shop',
    'redis://:ab/hunter2@localhost',
    'https://example.net/v1?key=hunter2',
    'https://example.net/blob?sv=1&sig=hunter2',
    'redis-cli -h db -a hunter2 ping',
    'docker login -u me -p hunter2',
    'mongosh -p hunter2',
    'https://hooks.slack.com/services/T0/B0/hunter2',
    'sk-ant-hunter2hunter2',
    'ghp_hunter2hunter2',
    'hunter2@example.net',
    'a9Xhunter2k3Lm8Qw7Rt5Zp1Vb',
  ])('hides the secret in %s', (text) => {
    expect(hide(text)).not.toContain('hunter2');
    expect(hide(text)).toContain('[redacted-');
  });

  it.each([
    '/srv/customer-billing-service-v2/.claude/settings.json',
    '/srv/sk-learn-experiments',
    '"MAX_MCP_OUTPUT_TOKENS": "10000"',
    'Bash(gh auth token:*)',
    'Read(~/.aws/credentials): The deny rule matches',
    'TOKEN=$GITHUB_TOKEN',
    'curl -H "Authorization: Bearer $TOKEN"',
    'if [[ $token == yes ]]',
    'git@github.com:team/app.git',
    'npx server@1.2.3',
    'http://localhost:5173/node_modules/@vite/client',
    'docker login && mkdir -p build',
    'docker run -p 80:80 web',
    '/home/developer/notes',
  ])('leaves %s alone', (text) => expect(hide(text)).toBe(text));

  it('writes the home folder as ~', () => expect(hide(`cat ${HOME}/.ssh/id "${HOME}"`)).toBe('cat ~/.ssh/id "~"'));

  it('keeps every line in place', () => {
    const pieces = fc.constantFrom(
      '\n',
      '\r\n',
      ' ',
      '"',
      '=',
      ': ',
      'TOKEN',
      'Bearer ',
      '--password',
      'abcdefgh1',
      '-----BEGIN PRIVATE KEY-----',
      'A'.repeat(50),
    );
    fc.assert(
      fc.property(fc.array(pieces, { maxLength: 30 }), (parts) => {
        expect(hide(parts.join('')).split('\n')).toHaveLength(parts.join('').split('\n').length);
      }),
      { seed: 7, numRuns: 500 },
    );
  });

  it('hides what a server is handed, whatever it is called', () => {
    const config =
      '[mcp_servers.db]\ncommand = "db-server"\nenv = { LOGIN = "hunter2hunter2", ROOT = "/srv/database" }\n';
    const machine = machineWith({ '~/.codex/config.toml': config });
    const [target] = requireTargets(machine, { path: `${HOME}/.codex`, label: '~/.codex' });
    for (const shown of [
      redactFile('/a/config.toml', config, HOME),
      JSON.stringify(effectiveConfiguration(machine, target)),
    ]) {
      expect(shown).not.toContain('hunter2');
      expect(shown).toContain('db-server');
    }
  });

  it('hides a setting by its name', () => {
    const machine = machineWith({ '~/.claude/settings.json': json({ env: { DB_PASSWORD: 'plain', EDITOR: 'vim' } }) });
    const [target] = requireTargets(machine, { path: `${HOME}/.claude`, label: `${HOME}/.claude` });
    expect(effectiveConfiguration(machine, target)).toEqual([
      { key: 'env.DB_PASSWORD', value: '[redacted-secret]', layer: 'user', file: '~/.claude/settings.json', line: 3 },
      { key: 'env.EDITOR', value: 'vim', layer: 'user', file: '~/.claude/settings.json', line: 4 },
    ]);
  });
});
