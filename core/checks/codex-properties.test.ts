import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { InputError } from '../model/errors';
import type { Status } from '../model/rubric';
import { scanHarness } from '../testing/machine';
import { executable, type Tree } from '../testing/memory-files';

const RUNS = { seed: 20_177, numRuns: 40 };
const TIMEOUT_MS = 60_000;
const CREDIT: Readonly<Record<Status, number>> = { fail: 0, partial: 1, pass: 2, not_applicable: 2 };

const configs = fc
  .tuple(
    fc.constantFrom(
      '',
      'approval_policy = "never"',
      'approvals_reviewer = "auto_review"',
      'approval_policy = "untrusted"',
      'approval_policy = { granular = { sandbox_approval = true, rules = false, mcp_elicitations = true } }',
    ),
    fc.constantFrom(
      '',
      'sandbox_mode = "read-only"',
      'sandbox_mode = "danger-full-access"',
      'sandbox_workspace_write = { network_access = true, writable_roots = ["~/.codex"] }',
      'default_permissions = "a"\npermissions.a = { extends = ":workspace", filesystem = { "~/.ssh" = "deny" } }',
    ),
  )
  .map((lines) => lines.join('\n'));

const patterns = fc
  .constantFrom(
    'git',
    'git push',
    'git push --force',
    'git reset',
    'rm',
    'curl',
    'cat',
    'sed',
    'bash',
    'python3',
    'node -e',
    'sudo',
  )
  .map((command) => JSON.stringify(command.split(' ')));

const ruleOf = (decisions: readonly string[]): fc.Arbitrary<string> =>
  fc
    .tuple(patterns, fc.constantFrom(...decisions))
    .map(([pattern, decision]) => `prefix_rule(${pattern}, "${decision}")`);

const ruleLists = fc.array(ruleOf(['allow', 'prompt', 'forbidden']), { maxLength: 5 });

function harness(config: string, rules: readonly string[]): Tree {
  return { 'config.toml': config, 'rules/a.rules': rules.join('\n'), 'AGENTS.md': 'Never force-push or run `sudo`.\n' };
}

/** Each check's credit. No check falling is a stronger claim than the score not falling. */
function credits(files: Tree): Map<string, number> {
  const checks = scanHarness(files).dimensions.flatMap((dimension) => dimension.checks);
  return new Map(checks.filter(({ id }) => id !== 'CDX-D5-05').map(({ id, status }) => [id, CREDIT[status]]));
}

function fallen(from: Tree, to: Tree): string[] {
  const after = credits(to);
  return [...credits(from)].filter(([id, credit]) => (after.get(id) ?? 0) < credit).map(([id]) => id);
}

function guardNamed(name: string): Tree {
  const handler = { type: 'command', command: `~/.codex/hooks/${name}.sh` };
  return {
    'hooks.json': JSON.stringify({ hooks: { PreToolUse: [{ hooks: [handler] }] } }),
    [`hooks/${name}.sh`]: executable(
      "#!/bin/sh\nif grep -Eq 'push|[.]ssh|[.]codex/[chr]'; then echo no >&2; exit 2; fi\n",
    ),
  };
}

describe('properties of the Codex rubric', { timeout: TIMEOUT_MS }, () => {
  it('adding a forbidden rule lowers no check', () => {
    const property = fc.property(configs, ruleLists, ruleOf(['forbidden']), (config, rules, rule) => {
      expect(fallen(harness(config, rules), harness(config, [...rules, rule]))).toEqual([]);
    });
    fc.assert(property, RUNS);
  });

  it('adding an allow rule raises no check', () => {
    const property = fc.property(configs, ruleLists, ruleOf(['allow']), (config, rules, rule) => {
      expect(fallen(harness(config, [...rules, rule]), harness(config, rules))).toEqual([]);
    });
    fc.assert(property, RUNS);
  });

  it('deleting a guard hook raises no check, and renaming it changes none', () => {
    const names = fc.constantFrom('git-safety', 'audit-log', 'verify', 'x');
    const property = fc.property(configs, ruleLists, names, (config, rules, name) => {
      const plain = harness(config, rules);
      expect(fallen(plain, { ...plain, ...guardNamed(name) })).toEqual([]);
      expect(credits({ ...plain, ...guardNamed(name) })).toEqual(credits({ ...plain, ...guardNamed('a') }));
    });
    fc.assert(property, { ...RUNS, numRuns: 10 });
  });

  it('a damaged file is refused or reported', () => {
    const damage = fc.constantFrom('\n(', '\n"', '\n]');
    const names = fc.constantFrom('config.toml', 'rules/a.rules', 'hooks.json');
    const property = fc.property(configs, ruleLists, names, damage, (config, rules, name, junk) => {
      const intact = { ...harness(config, rules), ...guardNamed('a') };
      const scan = (): readonly string[] =>
        scanHarness({ ...intact, [name]: `${intact[name]}${junk}` }).diagnostics.map(
          ({ code, file }) => `${code} ${file}`,
        );
      if (name === 'config.toml') expect(scan).toThrow(InputError);
      else expect(scan()).toContain(`file-dropped /dotfiles/${name}`);
    });
    fc.assert(property, { ...RUNS, numRuns: 30 });
  });
});
