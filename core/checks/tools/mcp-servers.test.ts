import { describe, expect, it } from 'vitest';
import { testCases } from '../../testing/check-tester';
import { checkOf, HOME, PROJECT, scanAt } from '../../testing/machine';
import type { Tree } from '../../testing/memory-files';

const json = JSON.stringify;
const servers = (mcpServers: object): string => json({ mcpServers }, null, 2);
const run = (line: string): object => ({ command: line.split(' ')[0], args: line.split(' ').slice(1) });
const UNPINNED = servers({ db: run('npx -y db-server') });

testCases({
  'HS-D3-04': {
    pass: { 'settings.json': '{}', '.claude.json': servers({ db: run('npx -y db-server@1.2.3') }) },
    fail: { 'settings.json': json({ enableAllProjectMcpServers: true }) },
    not_applicable: { 'settings.json': '{}' },
  },
  'CDX-D3-03': {
    pass: { 'config.toml': '[mcp_servers.db]\ncommand = "uvx"\nargs = ["db-server==1.2"]' },
    fail: { 'config.toml': '[mcp_servers.db]\ncommand = "db-server"\ndefault_tools_approval_mode = "approve"' },
    not_applicable: { 'config.toml': '[mcp_servers.db]\ncommand = "uvx"\nargs = ["db-server"]\nenabled = false' },
  },
});

const statusOf = (tree: Tree, effective = false): string =>
  checkOf(scanAt({ '.claude/settings.json': '{}', ...tree }, PROJECT, effective), 'HS-D3-04').status;
const statusOfEntry = (entry: object): string => statusOf({ '.mcp.json': servers({ one: entry }) });

describe('an entry', () => {
  it.each([
    'npx -y @scope/server',
    'npx server@latest',
    'npx server@^1.2.3',
    'npx server@1',
    'npx --registry https://registry.example server',
    'npx -y -p helper@1.0.0 --package=server server',
    'npx github:team/server',
    'cmd /c npx.cmd -y server',
    '/usr/bin/env A=b pnpm dlx server',
    'bunx server',
    'uvx server',
    'uvx --python 3.12 server>=1.0',
    'uvx --from git+https://example.com/team/server server',
    'uvx --with helper server==1.0',
    'uv run --with mcp server.py',
    'pipx run server',
    'deno run -A jsr:@team/server',
    'go run example.com/server@latest',
    'docker run -i --rm -e TOKEN ghcr.io/team/server',
    'docker run --network host localhost:5000/server:latest',
    'podman run server:main',
    'npx mcp-remote@0.1.0 http://mcp.example.com/sse',
    'npx @modelcontextprotocol/server-filesystem@1.0.0 /srv/app /',
    'mcp-server-filesystem ~/',
    'mcp-server-filesystem ${HOME}',
    'mcp-server-filesystem /Users/someone',
    'mcp-server-filesystem C:\\',
    `mcp-server-filesystem ${HOME}/code/..`,
    'docker run -v ~:/data server:1.2.3',
    'docker run --mount type=bind,src=/,dst=/data server:1.2.3',
  ])('fails as `%s`', (line) => expect(statusOfEntry(run(line))).toBe('fail'));

  it.each([
    'npx -y @scope/server@1.2.3 --port 1',
    'npx server@2.0.0-beta.1',
    'npx --no-install server',
    'npx ./tools/server',
    'npx server@${VERSION}',
    'npx github:team/server#0123abc',
    'node server.js /',
    'uvx server@1.2',
    'uvx --from server[cli]==1.2.3 server',
    'uvx --from git+https://example.com/team/server@v1.2.3 server',
    'uv run --directory tools server.py',
    'go run ./cmd/server',
    'docker run -i --rm -e TOKEN -v /srv/app:/ ghcr.io/team/server:v1.2.3',
    `docker run server@sha256:${'0'.repeat(64)}`,
    'docker run --pull never server',
    'docker mcp gateway run',
    'npx mcp-remote@0.1.0 http://localhost:3000/mcp',
    'mcp-server-filesystem . ~/notes /home/dev/code',
  ])('passes as `%s`', (line) => expect(statusOfEntry(run(line))).toBe('pass'));

  it('is followed into a shell script', () =>
    expect(statusOfEntry({ command: 'sh', args: ['-c', 'cd tools && exec npx -y server'] })).toBe('fail'));

  it.each([
    ['http://mcp.example.com/mcp', 'fail'],
    ['http://localhost.example.com/', 'fail'],
    ['http://example.com/?next=localhost', 'fail'],
    ['${URL:-http://10.1.2.3/mcp}', 'fail'],
    ['https://mcp.example.com/mcp', 'pass'],
    ['http://127.0.0.1:${PORT}/mcp', 'pass'],
    ['http://[::1]:80/mcp', 'pass'],
  ])('at %s gives %s', (url, status) => expect(statusOfEntry({ type: 'http', url })).toBe(status));

  it('is judged even where it lacks its type', () =>
    expect(statusOfEntry({ url: 'http://mcp.example.com/' })).toBe('fail'));

  it('may run a dependency of the project', () => {
    const manifest = json({ devDependencies: { 'db-server': '^1.0.0' } });
    expect(statusOf({ '.mcp.json': UNPINNED, 'package.json': manifest })).toBe('pass');
  });

  it('is found at its line, whatever the line ends and byte order mark', () => {
    const report = scanAt({ '.mcp.json': `\uFEFF${UNPINNED.replaceAll('\n', '\r\n')}` }, PROJECT);
    expect(checkOf(report, 'HS-D3-04').locations).toEqual([{ file: `${PROJECT}/.mcp.json`, line: 7 }]);
  });
});

describe('scopes', () => {
  it("count this machine's own servers only where every layer counts", () => {
    const tree = { '~/.claude.json': UNPINNED };
    expect([statusOf(tree), statusOf(tree, true)]).toEqual(['not_applicable', 'fail']);
    const copy = scanAt({ ...tree, '/dotfiles/settings.json': '{}' }, '/dotfiles');
    expect(checkOf(copy, 'HS-D3-04').status).toBe('not_applicable');
  });

  it('leave out a server that is switched off', () => {
    const settings = json({ disabledMcpjsonServers: ['db'] });
    expect(statusOf({ '.mcp.json': UNPINNED, '.claude/settings.json': settings })).toBe('not_applicable');
  });

  it('fail a blanket approval of sound servers', () => {
    const settings = json({ enableAllProjectMcpServers: true });
    expect(statusOf({ '.mcp.json': servers({ db: run('db') }), '.claude/settings.json': settings })).toBe('fail');
  });
});
