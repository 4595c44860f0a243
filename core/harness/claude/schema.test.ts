import { describe, expect, it } from 'vitest';
import type { JsonObject } from '../../model/json';
import { json } from '../../testing/claude';
import { scanHarness, tryIn } from '../../testing/machine';

const DENY = { permissions: { deny: ['Bash(make *)'] } };
const beforeCalls = (handler: JsonObject): JsonObject => ({ hooks: { PreToolUse: [{ hooks: [handler] }] } });
const credentials = (value: JsonObject): JsonObject => ({ sandbox: { credentials: value } });
const masked = (keys: JsonObject): JsonObject => credentials({ files: [{ path: 'a', mode: 'mask', ...keys }] });

describe('a value deep in a settings file', () => {
  it.each<[string, JsonObject]>([
    ['sandbox.credentials.files[0]', credentials({ files: ['~/.netrc'] })],
    ['sandbox.credentials.files[0].mode', credentials({ files: [{ path: '~/.netrc' }] })],
    ['sandbox.credentials.files[0].extract', masked({ extract: 'key=.*' })],
    ['sandbox.credentials.files[0].extract', masked({ extract: '(?i)key=(.*)' })],
    ['sandbox.credentials.files[0].decode', masked({ maskClaims: ['sub'] })],
    ['sandbox.credentials.files[0].maskClaims', masked({ decode: 'jwt', maskClaims: [] })],
    [
      'sandbox.credentials.envVars[0].extract',
      credentials({ envVars: [{ name: 'A', mode: 'mask', decode: 'jwt', extract: '(a)' }] }),
    ],
    ['sandbox.credentials.envVars[0].name', credentials({ envVars: [{ name: 'AWS_*', mode: 'deny' }] })],
    ['sandbox.network.allowLocalPorts[0]', { sandbox: { network: { allowLocalPorts: ['3000'] } } }],
    ['skillOverrides.deploy', { skillOverrides: { deploy: 'disabled' } }],
    ['worktree.baseRef', { worktree: { baseRef: 'main' } }],
    ['extraKnownMarketplaces.a.source.source', { extraKnownMarketplaces: { a: { source: { source: 'local' } } } }],
    ['blockedMarketplaces[0].repo', { blockedMarketplaces: [{ source: 'github' }] }],
    ['hooks.PreToolUse[0].hooks[0].url', beforeCalls({ type: 'http', url: '/check' })],
    ['hooks.PreToolUse[0].hooks[0].server', beforeCalls({ type: 'mcp_tool', tool: 'check' })],
  ])('costs the whole file: %s', (name, settings) => {
    expect(scanHarness({ 'settings.json': json({ ...DENY, ...settings }) }).diagnostics).toMatchObject([
      { code: 'file-dropped', message: expect.stringContaining(`\`${name}\` must be`) },
    ]);
  });

  it.each<JsonObject>([
    credentials({ files: [{ path: '~/.netrc', mode: 'deny' }], envVars: [{ name: 'GH_TOKEN', mode: 'mask' }] }),
    credentials({ files: [{ path: '~/.netrc', mode: 'deny', extract: 'key=.*' }] }),
    { extraKnownMarketplaces: { a: { source: 'github' } } },
    { pluginConfigs: { 'a@b': { options: { level: 2, names: ['x'] } } } },
    beforeCalls({ type: 'prompt', prompt: 'Is this safe?', async: 'no' }),
  ])('is accepted or forgiven: %j', (settings) => {
    expect(tryIn({ '~/.claude/settings.json': json({ ...DENY, ...settings }) }, 'Bash(make all)').decision).toBe(
      'deny',
    );
  });

  it('keeps the agent from starting where it breaks a managed permission hook', () => {
    const managed = { '/etc/claude-code/managed-settings.json': json(beforeCalls({ type: 'http', url: '/check' })) };
    expect(tryIn(managed, 'Bash(ls)').decision).toBe('error');
  });
});
