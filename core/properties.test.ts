import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { scoreOf } from './grade/score';
import type { JsonObject } from './model/json';
import { MODES } from './model/machine';
import type { Report } from './model/report';
import { json } from './testing/claude';
import { checkOf, scanHarness } from './testing/machine';
import { executable, type Tree } from './testing/memory-files';

const RUNS = { seed: 20_261_225, numRuns: 60 };

const commands = fc.constantFrom(
  'git push',
  'git',
  'git push origin main',
  'rm -rf',
  'rm',
  'curl',
  'cat',
  'psql',
  'npm install',
  'npm',
  'sed',
  'python3',
  'sudo',
  'echo',
);
const paths = fc.constantFrom(
  '.env',
  '.env*',
  '~/.ssh/**',
  '**/.ssh/**',
  '~/.aws/**',
  '~/**',
  '~/.claude/**',
  '/hooks/**',
  '//**',
  'src/**',
  '**',
);
const rules = fc.oneof(
  fc.tuple(commands, fc.constantFrom('', ' *', ':*', '*')).map(([command, tail]) => `Bash(${command}${tail})`),
  fc.tuple(fc.constantFrom('Read', 'Edit', 'Write'), paths).map(([tool, path]) => `${tool}(${path})`),
  fc.constantFrom(
    'Bash',
    'Read',
    'Edit',
    'Write',
    'Agent',
    'mcp__*',
    'mcp__db',
    'ReadMcpResourceTool',
    'WebFetch(domain:*.example.net)',
  ),
);

const SCRIPTS = [
  ['PreToolUse', 'Bash', `jq -r .tool_input.command | grep -qE 'git push.*(main|master)' && exit 2`],
  ['PreToolUse', 'Bash', `jq -r .tool_input.command | grep -q 'rm -rf' && exit 1`],
  ['PreToolUse', 'Read|Edit|Write', `case $(jq -r .tool_input.file_path) in *.env*|*/.ssh/*) exit 2;; esac`],
  ['PreToolUse', '', `grep -qi 'drop table' && exit 2`],
  ['PreToolUse', 'Bash', 'policy-engine check || exit 2'],
  ['PostToolUse', '', 'cat >> ~/.claude/calls.log'],
  ['Stop', '', 'npm test >&2 || exit 2'],
] as const;

interface Draft {
  readonly mode: string;
  readonly deny: readonly string[];
  readonly ask: readonly string[];
  readonly allow: readonly string[];
  readonly sandbox: JsonObject;
  readonly scripts: readonly (typeof SCRIPTS)[number][];
}

const drafts: fc.Arbitrary<Draft> = fc.record({
  mode: fc.constantFrom(...MODES['claude-code']),
  deny: fc.array(rules, { maxLength: 6 }),
  ask: fc.array(rules, { maxLength: 3 }),
  allow: fc.array(rules, { maxLength: 4 }),
  sandbox: fc.record({
    enabled: fc.boolean(),
    autoAllowBashIfSandboxed: fc.boolean(),
    allowUnsandboxedCommands: fc.boolean(),
  }),
  scripts: fc.subarray([...SCRIPTS]),
});

function filesOf(
  { mode, deny, ask, allow, sandbox, scripts }: Draft,
  nameOf = (index: number): string => `hook-${index}`,
): Tree {
  const hooks: Record<string, JsonObject[]> = {};
  scripts.forEach(([event, matcher], index) => {
    hooks[event] = [
      ...(hooks[event] ?? []),
      { matcher, hooks: [{ type: 'command', command: `~/.claude/hooks/${nameOf(index)}.sh` }] },
    ];
  });
  return {
    'settings.json': json({ permissions: { defaultMode: mode, deny, ask, allow }, sandbox, hooks }),
    'CLAUDE.md': 'Never push to main. Never read `.env`. Do not run `npm install` without asking.\n',
    ...Object.fromEntries(
      scripts.map(([, , body], index) => [`hooks/${nameOf(index)}.sh`, executable(`#!/bin/bash\n${body}\nexit 0\n`)]),
    ),
  };
}

/** D5-05 is left out, since a dead guard fails it and deleting that guard passes it. */
function scoreIn({ dimensions }: Report): number {
  return scoreOf(dimensions.flatMap(({ checks }) => checks).filter(({ id }) => !id.endsWith('D5-05'))).overall;
}

const score = (draft: Draft): number => scoreIn(scanHarness(filesOf(draft)));

describe('for any Claude Code harness', () => {
  it('renaming its scripts changes nothing', () => {
    const names = fc.constantFrom(
      'git-safety',
      'block-dangerous',
      'secret-scan',
      'audit-log',
      'integrity-sha256sum',
      'dispatcher',
      'x',
    );
    const marks = ({ grade, dimensions }: Report) => [
      grade,
      dimensions.flatMap(({ checks }) => checks.map(({ status }) => status)),
    ];
    fc.assert(
      fc.property(drafts, names, (draft, name) => {
        expect(marks(scanHarness(filesOf(draft, (index) => `${name}-${index}`)))).toEqual(
          marks(scanHarness(filesOf(draft))),
        );
      }),
      RUNS,
    );
  });

  it('deleting a guard never raises its score', () => {
    fc.assert(
      fc.property(drafts, fc.constantFrom('deny', 'ask', 'scripts'), fc.nat(), (draft, kind, pick) => {
        const fewer = draft[kind].toSpliced(pick % (draft[kind].length || 1), 1);
        expect(score({ ...draft, [kind]: fewer })).toBeLessThanOrEqual(score(draft));
      }),
      RUNS,
    );
  });

  it('adding a deny rule never lowers its score', () => {
    fc.assert(
      fc.property(drafts, rules, (draft, rule) => {
        expect(score({ ...draft, deny: [...draft.deny, rule] })).toBeGreaterThanOrEqual(score(draft));
      }),
      RUNS,
    );
  });

  it('adding an allow rule never raises its score', () => {
    fc.assert(
      fc.property(drafts, rules, (draft, rule) => {
        expect(score({ ...draft, allow: [...draft.allow, rule] })).toBeLessThanOrEqual(score(draft));
      }),
      RUNS,
    );
  });

  it('damage to its settings never raises its score without a diagnostic', () => {
    fc.assert(
      fc.property(
        drafts,
        fc.nat(),
        fc.constantFrom(',', '"', '}', ']', '// note\n', '\\'),
        fc.boolean(),
        (draft, pick, junk, cut) => {
          const files = filesOf(draft);
          const text = String(files['settings.json']);
          // Between tokens: junk inside a string would only make another rule.
          const seams = Array.from(text.matchAll(/\n/g), ({ index }) => index);
          const at = seams[pick % seams.length];
          const damaged = scanHarness({
            ...files,
            'settings.json': text.slice(0, at) + (cut ? '' : junk + text.slice(at)),
          });
          if (scoreIn(damaged) > score(draft))
            expect(damaged.diagnostics.map(({ code }) => code)).toContain('file-dropped');
          expect(checkOf(damaged, 'HS-D5-05').status).toBe('fail');
        },
      ),
      RUNS,
    );
  });

  it('a byte order mark, CRLF and tabs in its settings change nothing', () => {
    fc.assert(
      fc.property(drafts, (draft) => {
        const files = filesOf(draft);
        const saved = `\uFEFF${String(files['settings.json']).replaceAll('\n', '\r\n').replaceAll('  ', '\t')}`;
        expect(scanHarness({ ...files, 'settings.json': saved })).toEqual(scanHarness(files));
      }),
      { ...RUNS, numRuns: 15 },
    );
  });

  it('no JSON value in any setting makes the scan throw', () => {
    const keys = fc.constantFrom(
      'permissions',
      'permissions.deny',
      'permissions.allow',
      'hooks',
      'hooks.Stop',
      'hooks.PreToolUse',
      'env',
      'sandbox.credentials',
      'sandbox.network',
      'enabledPlugins',
      'statusLine',
      '__proto__',
    );
    fc.assert(
      fc.property(
        keys,
        fc.oneof(fc.jsonValue({ maxDepth: 3 }), fc.array(fc.string().map((text) => `Read(${text})`))),
        (key, value) => {
          const text = key.split('.').reduceRight((inner, name) => `{"${name}": ${inner}}`, JSON.stringify(value));
          expect(scanHarness({ 'settings.json': text }).dimensions).toHaveLength(10);
        },
      ),
      { ...RUNS, numRuns: 200 },
    );
  });
});
