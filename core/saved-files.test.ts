import { describe, expect, it } from 'vitest';
import { workplace } from './harness/target';
import { InputError } from './model/errors';
import type { FileContent } from './model/files';
import { AGENTS, type Agent } from './model/machine';
import { scan } from './scan';
import { HOME, machineWith, PROJECT } from './testing/machine';
import { executable, type FileSpec, type Tree } from './testing/memory-files';

const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;
const hooks = (command: string): object => ({
  hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command }] }] },
});
const header = (name: string, more = ''): string =>
  `---\nname: ${name}\ndescription: Does ${name}.\n${more}---\n\nText.\n`;

const SCRIPTS: Tree = {
  'guards/push.sh': executable(
    `#!/bin/bash\nif jq -r .tool_input.command | grep -q 'push origin main'; then\n  exit 2\nfi\n`,
  ),
  'guards/sql.py': `import sys\nif "DROP" in sys.stdin.read():\n  sys.exit(2)\n`,
  'guards/rm.js': `if (require('fs').readFileSync(0, 'utf8').includes('rm -r'))\n  process.exit(2);\n`,
};
const GUARDS = './guards/push.sh && python3 guards/sql.py && node guards/rm.js';

/** One of each kind of file that a scan reads. */
const TREES: Readonly<Record<Agent, Tree>> = {
  'claude-code': {
    ...SCRIPTS,
    '/etc/claude-code/managed-settings.json': json({ permissions: { deny: ['Read(~/.ssh/**)'] } }),
    '~/.claude.json': json({ projects: { [PROJECT]: { hasTrustDialogAccepted: true } } }),
    '~/.claude/settings.json': json({ permissions: { deny: ['Read(~/.aws/**)'] }, enabledPlugins: { 'a@b': true } }),
    '~/.claude/plugins/installed_plugins.json': json({
      version: 2,
      plugins: { 'a@b': [{ scope: 'user', installPath: `${HOME}/.claude/plugins/a` }] },
    }),
    '~/.claude/plugins/a/hooks/hooks.json': json(hooks('grep -q left-pad && exit 2; exit 0')),
    '.claude/settings.json': json({ permissions: { allow: ['Bash(git push *)'] }, ...hooks('./guards/push.sh') }),
    '.claude/settings.local.json': json({
      hooks: {
        PreToolUse: [
          { hooks: ['python3 guards/sql.py', 'node guards/rm.js'].map((command) => ({ type: 'command', command })) },
        ],
      },
    }),
    '.claude/agents/reviewer.md': header('reviewer', 'tools:\n  - Read\n  - Grep\n'),
    '.claude/skills/release/SKILL.md': header('release', 'allowed-tools: Bash(bash *)\n'),
    '.claude/rules/git.md': '- Never force-push.\n',
    '.mcp.json': json({ mcpServers: { files: { command: 'npx', args: ['some-server'] } } }),
    'CLAUDE.md': '# Rules\n\nNever run `curl`.\n',
    '.harness-scorecard.toml': '[[waiver]]\n  check = "HS-D1-05"\n  reason = "Set by the company"\n',
  },
  codex: {
    ...SCRIPTS,
    '/etc/codex/requirements.toml': 'allowed_approval_policies = [\n  "on-request",\n]\n',
    '/etc/codex/hooks.json': json(hooks(GUARDS)),
    '~/.codex/config.toml': `web_search = "live"\n\n[projects."${PROJECT}"]\n  trust_level = "trusted"\n`,
    '~/.codex/rules/default.rules': 'prefix_rule(\n  pattern = ["git", "push"],\n  decision = "forbidden",\n)\n',
    '~/.codex/agents/reviewer.toml':
      'name = "reviewer"\ndescription = "Reviews changes"\ndeveloper_instructions = "Review."\n',
    '.codex/config.toml': 'sandbox_mode = "danger-full-access"\n',
    '.codex/hooks.json': json(hooks(GUARDS)),
    '.agents/skills/release/SKILL.md': header('release'),
    'AGENTS.md': '# Rules\n\nNever run `curl`.\n',
  },
};

interface Reading {
  /** Each check's status. Undefined where there is no grade. */
  readonly statuses?: readonly string[];
  /** All that is said about files that could not be used, with their names. */
  readonly messages: string;
}

function reading(agent: Agent, tree: Tree, instead?: readonly [path: string, FileContent]): Reading {
  const real = machineWith(tree);
  const read = (path: string): FileContent => (path === instead?.[0] ? instead[1] : real.files.read(path));
  const machine = { ...real, files: { ...real.files, read } };
  try {
    const report = scan(machine, workplace(machine, { path: PROJECT, label: PROJECT, agent }), { effective: true });
    const checks = report.dimensions.flatMap((dimension) => dimension.checks);
    return {
      statuses: checks.map(({ id, status, waived }) => `${id} ${status} ${waived}`),
      messages: JSON.stringify([
        report.diagnostics,
        report.caveats,
        report.score_truth.reasons,
        checks.filter(({ id }) => /D7-04|D9-03/.test(id)),
      ]),
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { messages: error.message };
  }
}

const textOf = (spec: FileSpec): string => (typeof spec === 'string' ? spec : 'text' in spec ? spec.text : '');
const withText = (spec: FileSpec, text: string): FileSpec => (typeof spec === 'string' ? text : { ...spec, text });
const placed = (name: string): string => (/^[~/]/.test(name) ? name.replace('~', HOME) : `${PROJECT}/${name}`);

/** Each way to save a file, and what a message must say where the agent would not read it the same. */
const FORMS: readonly (readonly [string, (text: string) => string, RegExp])[] = [
  ['a byte order mark', (text) => `\uFEFF${text}`, /byte order mark/],
  ['CRLF', (text) => text.replaceAll('\n', '\r\n'), /CRLF/],
  ['tabs', (text) => text.replace(/^ +/gm, (spaces) => '\t'.repeat(spaces.length / 2)), /\btabs?\b/],
  ['no final newline', (text) => text.trimEnd(), /newline/],
];

describe.each(AGENTS)('%s', (agent) => {
  const tree = TREES[agent];
  const plain = reading(agent, tree);

  describe.each(Object.entries(tree))('%s', (name, spec) => {
    const expectNamed = ({ messages }: Reading, cause: RegExp): void => {
      expect(messages).toMatch(cause);
      expect(messages).toContain(name.split('/').at(-1));
    };

    it.each(FORMS)('with %s reads the same, or the cause is named', (_, save, cause) => {
      const saved = reading(agent, { ...tree, [name]: withText(spec, save(textOf(spec))) });
      if (cause.test(saved.messages)) expectNamed(saved, cause);
      else expect(saved).toEqual(plain);
    });

    it('as a link to a dotfiles folder reads the same, but for rules, which Codex then skips', () => {
      const original = `${placed(name).startsWith(PROJECT) ? PROJECT : HOME}/mes réglages/${name.split('/').at(-1)}`;
      const linked = reading(agent, { ...tree, [original]: spec, [name]: { symlink: original } });
      if (name.endsWith('.rules')) expectNamed(linked, /symbolic link/);
      else expect(linked.statuses).toEqual(plain.statuses);
    });

    it('as UTF-16 is named', () => expectNamed(reading(agent, tree, [placed(name), { kind: 'not-utf8' }]), /UTF-16/));

    it('as a FIFO is named', () => {
      const fifo = { kind: 'unreadable', reason: 'it is not a regular file' } as const;
      expectNamed(reading(agent, tree, [placed(name), fifo]), /not a regular file/);
    });

    if (name.endsWith('.json'))
      it('with a comment is named', () =>
        expectNamed(reading(agent, { ...tree, [name]: `// mine\n${textOf(spec)}` }), /comment/));
  });
});
