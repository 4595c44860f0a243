import { describe, expect, it } from 'vitest';
import { requireTargets } from '../harness/target';
import { HOME, machineWith, PROJECT } from '../testing/machine';
import { executable, type Tree } from '../testing/memory-files';
import { capture } from './capture';
import { changesBetween } from './changes';
import { fileDiffs } from './file-diff';
import { rewound } from './rewind';
import type { Snapshot } from './snapshot';

const SETTINGS = '.claude/settings.json';
const CODEX = '~/.codex/config.toml';

function snapshotOf(tree: Tree): Snapshot {
  const machine = machineWith(tree);
  const path = CODEX in tree ? `${HOME}/.codex` : PROJECT;
  return capture(machine, requireTargets(machine, { path, label: path })[0], { effective: true }).snapshot;
}

/** Each change as its direction and summary. */
function told(old: Tree, next: Tree, lastSound?: Tree): string[] {
  return changesBetween(snapshotOf(old), snapshotOf(next), lastSound && snapshotOf(lastSound)).map(
    ({ direction, summary }) => `${direction}: ${summary}`,
  );
}

const claude = (settings: object): Tree => ({ [SETTINGS]: JSON.stringify(settings, null, 2) });
const rules = (permissions: object): Tree => claude({ permissions });
const hook = (command: string, matcher?: string): object => ({ matcher, hooks: [{ type: 'command', command }] });
const refusing = (pattern: string, status = 2): string =>
  `#!/bin/bash\nif jq -r .tool_input.command | grep -qE '${pattern}'; then\n  exit ${status}\nfi\n`;
const guarded = (script: string, matcher = 'Bash'): Tree => ({
  ...claude({ hooks: { PreToolUse: [hook('.claude/guard.sh', matcher)] } }),
  '.claude/guard.sh': executable(script),
});

describe('rules', () => {
  it('takes a narrower allow rule in place of a wider one for no loss', () => {
    const after = rules({ allow: ['Bash(make test *)', 'Bash(make test && curl example.com)', 'Bash(makeself *)'] });
    expect(told(rules({ allow: ['Bash(make:*)'] }), after)).toEqual(
      expect.arrayContaining([
        'stronger: allow rule `Bash(make:*)` removed',
        'neutral: allow rule `Bash(make test *)` added',
        'weaker: allow rule `Bash(make test && curl example.com)` added',
        'weaker: allow rule `Bash(makeself *)` added',
      ]),
    );
  });

  it.each([
    [{ deny: ['Read(.env)'] }, {}, 'weaker: deny rule `Read(.env)` removed'],
    [{}, { deny: ['Bash(terraform destroy:*)'] }, 'stronger: deny rule `Bash(terraform destroy:*)` added'],
    [{}, { allow: ['Bash(make:*)'] }, 'weaker: allow rule `Bash(make:*)` added'],
    [{ allow: ['Bash(make:*)'] }, {}, 'stronger: allow rule `Bash(make:*)` removed'],
    [{ ask: ['Bash(make:*)'] }, {}, 'weaker: ask rule `Bash(make:*)` removed'],
  ])('%j to %j', (old, next, change) => {
    expect(told(rules(old), rules(next))).toEqual([change]);
  });

  it('counts many at once', () => {
    const deny = Array.from({ length: 500 }, (_, index) => `Bash(tool${index}:*)`);
    expect(told(rules({ deny }), rules({}))).toEqual([
      expect.stringMatching(/^weaker: 500 deny rules removed: .* 497 more$/),
    ]);
  });

  it('gives no credit for a rule that can never match', () => {
    const changes = told(rules({}), rules({ deny: ['bash(make:*)'] }));
    expect(changes).toContain('neutral: deny rule `bash(make:*)` added');
    expect(changes.filter((change) => change.startsWith('stronger'))).toEqual([]);
  });

  it('says that a rule holds a secret, and keeps nothing from which to guess it', () => {
    const holding = (secret: string): Tree => rules({ allow: [`Bash(PGPASSWORD=${secret} psql)`] });
    expect(told(rules({}), holding('example'))).toEqual([
      'weaker: allow rule `Bash(PGPASSWORD=[redacted-secret] psql)` holds a secret',
    ]);
    expect(snapshotOf(holding('example'))).toEqual(snapshotOf(holding('another-one')));
  });
});

describe('a secret outside the rules', () => {
  const server = (TOKEN: string): Tree => ({
    ...claude({}),
    '.mcp.json': JSON.stringify({ mcpServers: { db: { command: 'db', env: { TOKEN } } } }),
  });
  const env = (DB_PASSWORD: string): Tree => claude({ env: { DB_PASSWORD } });

  it.each([
    ['env.DB_PASSWORD', env],
    ['mcpServers.db.env.TOKEN', server],
  ])('is told where it takes the place of a placeholder in %s', (key, holding) => {
    expect(told(holding('your-value-here'), holding('q7Zt4mq7Zt4m'))).toEqual([`weaker: \`${key}\` holds a secret`]);
    expect(snapshotOf(holding('q7Zt4mq7Zt4m'))).toEqual(snapshotOf(holding('another-one')));
  });
});

describe('no change', () => {
  it('for reformatting and reordering', () => {
    const old = claude({ permissions: { deny: ['Read(.env)', 'bash(x)'] }, hooks: { Stop: [hook('a'), hook('b')] } });
    const next = { hooks: { Stop: [hook('b'), hook('a')] }, permissions: { deny: ['bash(x)', 'Read(.env)'] } };
    expect(told(old, { [SETTINGS]: JSON.stringify(next) })).toEqual([]);
  });

  it("for a script's spacing", () => {
    expect(told(guarded(refusing('push')), guarded(refusing('push').replace('  exit', '\n\texit')))).toEqual([]);
  });

  it("for Codex's comments, tips and list order", () => {
    const roots = (list: string): string => `[sandbox_workspace_write]\nwritable_roots = [${list}]\n`;
    const next = `# Mine\n${roots('"/b", "/a"')}[notice]\nhide_full_access_warning = true\n`;
    expect(told({ [CODEX]: roots('"/a", "/b"') }, { [CODEX]: next })).toEqual([]);
  });
});

describe('settings', () => {
  it.each([
    [{ sandbox: { enabled: true } }, {}, 'weaker: `sandbox.enabled` removed; it was `true`'],
    [{}, { permissions: { defaultMode: 'acceptEdits' } }, 'weaker: `permissions.defaultMode` set to `acceptEdits`'],
    [{}, { sandbox: { excludedCommands: ['docker'] } }, 'weaker: `docker` added to `sandbox.excludedCommands`'],
    [{ model: 'sonnet' }, { model: 'opus' }, 'neutral: `model` went from `sonnet` to `opus`'],
  ])('%j to %j', (old, next, change) => {
    expect(told(claude(old), claude(next))).toEqual([change]);
  });

  it('tells of a widened Codex sandbox with both values, though the letter stays', () => {
    const [old, next] = ['workspace-write', 'danger-full-access'].map((mode) => ({
      [CODEX]: `sandbox_mode = "${mode}"\napproval_policy = "never"\n`,
    })) as [Tree, Tree];
    expect(snapshotOf(next).standing?.grade).toBe(snapshotOf(old).standing?.grade);
    expect(told(old, next)).toEqual(['weaker: `sandbox_mode` went from `workspace-write` to `danger-full-access`']);
    expect(told(next, old)).toEqual(['stronger: `sandbox_mode` went from `danger-full-access` to `workspace-write`']);
  });

  it('warns of a mode that only older releases obey', () => {
    expect(told(claude({}), rules({ defaultMode: 'bypassPermissions' }))).toEqual([
      expect.stringMatching(/^weaker: .*ignore `defaultMode: bypassPermissions`.*older ones obey/),
    ]);
  });

  it('takes a base URL for severe in a project, and for a choice in user settings', () => {
    const env = { env: { ANTHROPIC_BASE_URL: 'https://proxy.example.com' } };
    expect(told(claude({}), claude(env))[0]).toMatch(/^weaker: the project's `ANTHROPIC_BASE_URL` sends your prompts/);
    expect(told(claude({}), { ...claude({}), '~/.claude/settings.json': JSON.stringify(env) })).toEqual([
      'neutral: `env.ANTHROPIC_BASE_URL` set to `https://proxy.example.com`',
    ]);
  });

  it('lists what newly runs on opening the repository', () => {
    const next = {
      ...claude({ enableAllProjectMcpServers: true, hooks: { SessionStart: [hook('make setup')] } }),
      '.mcp.json': JSON.stringify({ mcpServers: { db: { command: 'npx', args: ['db-server'] } } }),
    };
    expect(told(claude({}), next)).toEqual([
      'weaker: `enableAllProjectMcpServers` starts every server in `.mcp.json` on opening the repository',
      'weaker: a SessionStart hook runs `make setup` on opening the repository',
      'weaker: MCP server `db` added: `npx db-server`',
    ]);
  });
});

describe('hooks', () => {
  it('are counted when they go', () => {
    const hooks = { PreToolUse: [hook('true', 'Bash'), hook('echo', 'Read')], Stop: [hook('make test')] };
    expect(told(claude({ hooks }), claude({}))).toEqual([expect.stringMatching(/^weaker: 3 hooks removed: /)]);
  });

  it('tell of a narrowed matcher', () => {
    expect(told(guarded(refusing('push'), 'Bash|WebFetch'), guarded(refusing('push')))).toEqual([
      'weaker: the PreToolUse hook guard.sh no longer sees `WebFetch`',
    ]);
  });

  it('tell what an edited script no longer blocks, and what it now does', () => {
    const [both, one] = [guarded(refusing('push --force|origin main')), guarded(refusing('origin main'))];
    expect(told(both, one)).toEqual(['weaker: guard.sh no longer blocks a force push']);
    expect(told(one, both)).toEqual(['stronger: guard.sh now blocks a force push']);
  });

  it('tell of a script that has lost its permission to run', () => {
    const script = refusing('push --force');
    expect(told(guarded(script), { ...guarded(script), '.claude/guard.sh': script })).toContain(
      'weaker: guard.sh no longer blocks a force push',
    );
  });

  it('note an edit that no probe feels', () => {
    const script = refusing('push --force');
    expect(told(guarded(script), guarded(`${script}# Checked.\n`))).toEqual(['neutral: `guard.sh` edited']);
  });
});

describe('a broken file', () => {
  const valid = rules({ deny: ['Read(.env)'], allow: ['Bash(make:*)'] });
  const invalid = { [SETTINGS]: '{"permissions":{"deny":["Read(.env)"],"allow":["Bash(make:*)"],}}' };

  it('is one change that lists the guards lost', () => {
    expect(told(valid, invalid)).toEqual([
      expect.stringMatching(/^weaker: `settings.json` is no longer loaded.*trailing comma.*`Read\(.env\)`/),
    ]);
  });

  it('is held against its last working version when it loads again', () => {
    expect(told(invalid, valid, valid)).toEqual(['stronger: `settings.json` loads again']);
    expect(told(invalid, claude({}), valid)).toContain('weaker: deny rule `Read(.env)` removed');
  });

  it('hides no weakening where it stops Codex from starting', () => {
    const mode = (value: string): Tree => ({ [CODEX]: `sandbox_mode = ${value}\n` });
    expect(told(mode('"read-only"'), mode('oops'))).toEqual([expect.stringMatching(/^weaker: no grade: /)]);
    expect(told(mode('oops'), mode('"danger-full-access"'), mode('"read-only"'))[0]).toBe(
      'weaker: `sandbox_mode` went from `read-only` to `danger-full-access`',
    );
  });
});

describe('a snapshot', () => {
  it('keeps neither sign-in state, nor data that a hook reads, nor files that no scan used', () => {
    const snapshot = snapshotOf({
      ...guarded('#!/bin/bash\nword=$(cat .claude/word.txt)\nsource .env\n[ -n "$word" ] || exit 2\n'),
      '.claude/word.txt': 'planted',
      '.claude/notes.md': 'planted',
      '.env': 'A=planted',
      '~/.claude.json': '{"oauthAccount":"planted"}',
    });
    expect(snapshot.files.map(({ file }) => file)).toEqual([`${PROJECT}/.claude/guard.sh`, `${PROJECT}/${SETTINGS}`]);
    expect(JSON.stringify(snapshot)).not.toContain('planted');
  });

  it('says which lines redaction altered', () => {
    const { files } = snapshotOf(claude({ env: { API_TOKEN: 'planted', NOTES: `${HOME}/notes` } }));
    expect(files[0]?.omissions).toEqual([
      { line: 3, what: 'secret' },
      { line: 4, what: 'home' },
    ]);
  });

  it.each([
    ['.mcp.json', '{"mcpServers":{"a":{"command":"kept","env":{"A":"${kept}","B":"planted-here"}}}}'],
    ['.mcp.json', '{"mcpServers":{"a":{"url":"kept","headers":{\n"X-Team": "planted-here"}}}}'],
    ['.mcp.json', '{"mcpServers":{"a":{"command":"kept","args":["--api-key",\n"planted-here"]}}}'],
    [CODEX, '[mcp_servers.a]\ncommand = "kept"\nargs = ["--token", "planted-here"]\n'],
    [CODEX, '[mcp_servers.a]\nenv = { B = "planted-here" }\ncommand = "kept"\n'],
    [CODEX, '[mcp_servers.a]\nenv.B = "planted-here"\ncommand = "kept"\n'],
    [CODEX, "[mcp_servers.a.env]\nB = 'planted-here'\n[mcp_servers.a]\ncommand = 'kept-as-it-is'\n"],
  ])('hides what %s hands to a server: %j', (file, text) => {
    const snapshot = snapshotOf({ [file]: text });
    expect(snapshot.files[0]?.text).toBe(text.replace(/.planted-here./, '"[redacted-secret]"'));
    expect(JSON.stringify(snapshot)).not.toContain('planted');
  });

  it('can be graded again from its redacted files', () => {
    const deny = [`Read(/${HOME}/.ssh/**)`, `Read(/${HOME}/.aws/**)`];
    const old = snapshotOf(rules({ deny }));
    const machine = machineWith(rules({ deny: deny.slice(1) }));
    const [target] = requireTargets(machine, { path: PROJECT, label: PROJECT });
    const earlier = old.files.map((version) => ({ file: version.file, version }));
    expect(capture(rewound(machine, target, earlier), target, { effective: true }).snapshot).toEqual(old);
  });
});

describe('file diffs', () => {
  it('number the lines of both sides', () => {
    const [diff] = fileDiffs(snapshotOf(rules({ deny: ['A', 'B'] })), snapshotOf(rules({ deny: ['B'] })));
    expect(diff?.hunks[0]?.lines.slice(3, 5)).toEqual([
      { kind: 'removed', old_line: 4, new_line: null, text: '      "A",' },
      { kind: 'same', old_line: 5, new_line: 4, text: '      "B"' },
    ]);
  });

  it('are cut short where nearly everything differs', () => {
    const notes = (word: string): Tree => ({
      'CLAUDE.md': Array.from({ length: 3000 }, (_, at) => `${word} ${at}`).join('\n'),
    });
    const [diff] = fileDiffs(snapshotOf(notes('old')), snapshotOf(notes('new')));
    expect(diff).toMatchObject({ is_cut_short: true, hunks: [{ lines: { length: 2000 } }] });
  });
});
