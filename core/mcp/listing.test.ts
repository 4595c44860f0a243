import { describe, expect, it } from 'vitest';
import { workplace } from '../harness/target';
import type { Agent } from '../model/machine';
import type { ServerListing } from '../model/mcp';
import { HOME, machineWith, PROJECT } from '../testing/machine';
import type { Tree } from '../testing/memory-files';
import { probeableUrl } from './addresses';
import { filledIn } from './launch';
import { findEntries, listServers } from './listing';

const json = (value: object): string => JSON.stringify(value, null, 1);
const named = (...names: string[]): object => Object.fromEntries(names.map((name) => [name, { command: name }]));
const servers = (...names: string[]): string => json({ mcpServers: named(...names) });

function listing(tree: Tree, agent: Agent = 'claude-code', path = PROJECT): ServerListing {
  const machine = machineWith(tree);
  return listServers(machine, workplace(machine, { path, label: path, agent }));
}

function standings(tree: Tree, agent?: Agent, path?: string): string[] {
  return listing(tree, agent, path).servers.map(({ name, scope, state }) => `${name} ${scope} ${state}`);
}

describe('Claude Code', () => {
  it('has servers in five scopes, and the higher entry of a name wins', () => {
    const plugin = `${HOME}/.claude/plugins/cache/market/kit/1`;
    const tree = {
      '/etc/claude-code/managed-settings.json': json({
        managedMcpServers: { corp: { type: 'http', url: 'https://a.example' } },
      }),
      '~/.claude.json': json({
        mcpServers: named('both', 'mine', 'off'),
        projects: {
          [PROJECT]: { mcpServers: named('both'), enabledMcpjsonServers: ['known'], disabledMcpServers: ['off'] },
          '/srv/other': { mcpServers: named('elsewhere') },
        },
      }),
      '.mcp.json': json({ mcpServers: { ...named('known', 'new'), broken: { args: [] } } }),
      '~/.claude/settings.json': json({ enabledPlugins: { 'kit@market': true } }),
      '~/.claude/plugins/installed_plugins.json': json({ plugins: { 'kit@market': [{ installPath: plugin }] } }),
      [`${plugin}/.claude-plugin/plugin.json`]: json({ name: 'kit', mcpServers: named('inline') }),
      [`${plugin}/.mcp.json`]: json({ bare: { command: '${CLAUDE_PLUGIN_ROOT}/run' } }),
    };
    expect(standings(tree)).toEqual([
      'corp managed enabled',
      'both local enabled',
      'known project enabled',
      'new project pending',
      'broken project invalid',
      'both user shadowed',
      'mine user enabled',
      'off user disabled',
      'plugin:kit:inline plugin enabled',
      'plugin:kit:bare plugin enabled',
    ]);
    expect(listing(tree).servers.at(-1)?.target).toBe('~/.claude/plugins/cache/market/kit/1/run');
    expect(listing(tree).servers[6]).toMatchObject({ file: '~/.claude.json', line: 6 });
  });

  it('reads a `.mcp.json` further up', () => {
    const tree = { '~/code/.mcp.json': servers('above'), '~/code/app/CLAUDE.md': '' };
    expect(standings(tree, 'claude-code', `${HOME}/code/app`)).toEqual(['above project pending']);
  });

  it.each([
    [{ deniedMcpServers: [{ serverName: 'a' }] }, ['blocked', 'enabled']],
    [{ allowedMcpServers: [] }, ['blocked', 'blocked']],
    [{ allowedMcpServers: [{ serverName: 'a' }, { serverCommand: ['b'] }] }, ['blocked', 'enabled']],
    [{ strictPluginOnlyCustomization: ['mcp'] }, ['blocked', 'blocked']],
  ])('obeys the managed %j', (settings, states) => {
    const tree = { '/etc/claude-code/managed-settings.json': json(settings), '~/.claude.json': servers('a', 'b') };
    expect(listing(tree).servers.map(({ state }) => state)).toEqual(states);
  });

  it('starts nothing else beside a managed-mcp.json', () => {
    const tree = { '/etc/claude-code/managed-mcp.json': servers('corp'), '~/.claude.json': servers('mine') };
    expect(standings(tree)).toEqual(['corp managed enabled', 'mine user blocked']);
  });

  it('says which file it could not read', () =>
    expect(listing({ '~/.claude.json': '{"mcpServers": {},\n}' }).caveats).toEqual([
      '~/.claude.json was left out: line 1 has a trailing comma, which JSON does not allow; remove it.',
    ]));

  it('shows no secret, wherever it stands', () => {
    const mcpServers = {
      a: {
        command: 'npx',
        args: ['a', '--key', 'planted-1', '--header', 'X-Team: planted-2'],
        env: { A: 'planted-3' },
      },
      b: { type: 'http', url: 'http://b.example/?k=planted-4', headers: { B: 'planted-5' } },
    };
    const all = listing({ '.mcp.json': json({ mcpServers }), '~/.claude.json': json({ oauthAccount: 'planted-6' }) });
    expect(all.servers.flatMap(({ risks }) => risks)).toHaveLength(2);
    expect(JSON.stringify(all)).not.toContain('planted');
  });

  it('takes two entries for one server, unless they run a file of their own project', () => {
    const entries = json({
      mcpServers: { a: { command: 'npx', args: ['a@1.0.0'] }, b: { command: 'node', args: ['b.js'] } },
    });
    const [one, other] = ['/one', '/other'].map(
      (path) => listing({ [`${path}/.mcp.json`]: entries }, 'claude-code', path).servers,
    );
    expect(one?.map(({ id }, index) => id === other?.[index]?.id)).toEqual([true, false]);
  });
});

describe('Codex', () => {
  const user = '[mcp_servers.db]\ncommand = "db"\n[mcp_servers.web]\nurl = "https://a.example"\n';
  const project = { '.codex/config.toml': '[mcp_servers.db]\nenabled = false\n[mcp_servers.own]\ncommand = "own"\n' };

  it("merges its layers, and holds a project's back until it is trusted", () => {
    const trust = `[projects."${PROJECT}"]\ntrust_level = "trusted"`;
    expect(standings({ ...project, '~/.codex/config.toml': user }, 'codex')).toEqual([
      'db user enabled',
      'web user enabled',
      'own project pending',
    ]);
    expect(standings({ ...project, '~/.codex/config.toml': user + trust }, 'codex')).toEqual([
      'db user disabled',
      'web user enabled',
      'own project enabled',
    ]);
  });

  it('obeys the requirements', () => {
    const tree = {
      '~/.codex/config.toml': user,
      '/etc/codex/requirements.toml': '[mcp_servers.db]\nidentity = { command = "db" }',
    };
    expect(standings(tree, 'codex')).toEqual(['db user enabled', 'web user blocked']);
  });
});

describe('an entry, filled in,', () => {
  function filled(tree: Tree, agent: Agent): unknown {
    const machine = machineWith(tree);
    const [found] = findEntries(machine, workplace(machine, { path: PROJECT, label: PROJECT, agent }));
    return found?.entry.launch && filledIn(found.entry, found.entry.launch, agent, { NAMED: 'yes', OTHER: 'no' });
  }

  it('takes only the variables that it names', () => {
    const entry = { command: 'a', args: ['${UNSET:-usual}'], env: { A: '${NAMED}' } };
    expect(filled({ '.mcp.json': json({ mcpServers: { entry } }) }, 'claude-code')).toMatchObject({
      args: ['usual'],
      env: { A: 'yes' },
    });
    const config = '[mcp_servers.a]\ncommand = "a"\nargs = ["${OTHER}"]\nenv_vars = ["NAMED"]';
    expect(filled({ '~/.codex/config.toml': config }, 'codex')).toEqual({
      transport: 'stdio',
      command: 'a',
      args: ['${OTHER}'],
      env: { NAMED: 'yes' },
    });
  });

  it('names the variable that it lacks', () => {
    const config = '[mcp_servers.a]\nurl = "https://a.example"\nbearer_token_env_var = "UNSET"';
    expect(() => filled({ '~/.codex/config.toml': config }, 'codex')).toThrow('needs UNSET');
  });
});

describe('a URL', () => {
  it.each(['http://10.0.0.1/', 'http://0xA000001/', 'https://192.168.0.1/', 'http://100.64.0.1/', 'http://[fd00::1]/'])(
    'such as %s is private',
    (url) => {
      expect(() => probeableUrl(url, false)).toThrow('--allow-private-targets');
      expect(probeableUrl(url, true)).toBeInstanceOf(URL);
    },
  );

  it.each(['http://127.0.0.1:1/', 'http://localhost/', 'https://10.0.0.1.example/', 'http://172.32.0.1/'])(
    'such as %s is not',
    (url) => expect(probeableUrl(url, false).href).toBe(url),
  );

  it.each(['https://me:pw@a.example/', 'file:///etc', 'a.example'])('such as %s is refused', (url) =>
    expect(() => probeableUrl(url, true)).toThrow(/must/),
  );
});
