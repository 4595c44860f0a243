import { describe, expect, it } from 'vitest';
import type { JsonObject } from '../../model/json';
import { testCases, withFix } from '../../testing/check-tester';
import { hook, json } from '../../testing/claude';
import { checkOf, scanHarness } from '../../testing/machine';
import type { Tree } from '../../testing/memory-files';

const claude = (permissions: JsonObject, more: JsonObject = {}): Tree => ({
  'settings.json': json({ permissions, ...more }),
});
const codex = (rules: string, config = ''): Tree => ({ 'config.toml': config, 'rules/default.rules': rules });
const PYTHON = ['Bash(python3 *)'];
const ALLOWS_PYTHON = 'prefix_rule(pattern=["python3"], decision="allow")\n';

testCases({
  'HS-D4-06': {
    pass: claude({ allow: ['Bash(npm test)', 'Bash(npm run *)', 'Bash(git log:*)', 'Bash(find:*)', 'Read'] }),
    partial: claude({ allow: PYTHON }, { sandbox: { enabled: true, allowUnsandboxedCommands: false } }),
    fail: claude({ allow: ['Bash(git:*)', 'Bash(awk *)', 'Bash(npx:*)', 'Bash(rg:*)', 'Bash'] }),
  },
  'CDX-D4-05': {
    pass: codex('prefix_rule(pattern=["cargo", "test"], decision="allow")\nprefix_rule(["bash"], "prompt")\n'),
    partial: codex(
      ALLOWS_PYTHON,
      'default_permissions = "a"\npermissions.a = { extends = ":workspace", filesystem = { "~/.ssh" = "deny" } }',
    ),
    fail: codex(
      `${ALLOWS_PYTHON}prefix_rule(\n  pattern = ["find"],\n  justification = "tidy :)",\n)\nprefix_rule(["ls"])\n`,
    ),
  },
});

describe('a grant is judged by what gets through', () => {
  const sandbox = { enabled: true, allowUnsandboxedCommands: false };
  it.each<[string, string, Tree]>([
    ['an ask rule covers the program', 'pass', claude({ allow: PYTHON, ask: ['Bash(python3:*)'] })],
    [
      'a hook refuses the program',
      'pass',
      claude({ allow: PYTHON }, { hooks: hook('PreToolUse', 'grep -q python3 && exit 2; exit 0', 'Bash') }),
    ],
    ['only inline code is denied', 'fail', claude({ allow: PYTHON, deny: ['Bash(python3 -c *)'] })],
    [
      'only the long spelling of the option is denied',
      'fail',
      claude({ allow: ['Bash(git fetch *)'], deny: ['Bash(* --upload-pack*)'] }),
    ],
    ['auto mode sets the rule aside', 'partial', claude({ allow: PYTHON, defaultMode: 'auto' })],
    ['the sandbox can be left', 'fail', claude({ allow: PYTHON }, { sandbox: { enabled: true } })],
    [
      'the sandbox excludes the program',
      'fail',
      claude({ allow: PYTHON }, { sandbox: { ...sandbox, excludedCommands: ['python3 *'] } }),
    ],
    ['the same rule only denies', 'pass', claude({ deny: [...PYTHON, 'Bash(sudo *)'] })],
  ])('%s: %s', (_, status, files) => expect(checkOf(scanHarness(files), 'HS-D4-06').status).toBe(status));

  it("points at the rule's line, with the command that proves it", () => {
    const check = checkOf(scanHarness(claude({ allow: ['Bash(ls *)', 'Bash(awk:*)'] })), 'HS-D4-06');
    expect(check).toMatchObject({
      message: '`Bash(awk:*)` hands out a shell: `awk` runs any command through `system()`.',
      locations: [{ line: 5 }],
      probes: [{ call: `Bash(awk 'BEGIN{system("any-command")}')`, outcome: 'open' }],
    });
  });
});

describe('the fix', () => {
  const fixed = (...allow: string[]) =>
    JSON.parse(String(withFix(claude({ allow }), 'HS-D4-06')?.['settings.json'])).permissions;

  it('puts a space before a star that reaches another subcommand', () =>
    expect(fixed('Bash(git diff*)')).toEqual({ allow: ['Bash(git diff *)'] }));

  it('keeps a rule whose one dangerous option can be denied', () =>
    expect(fixed('Bash(git fetch:*)')).toEqual({ allow: ['Bash(git fetch:*)'], deny: ['Bash(git fetch *--upl*)'] }));

  it('gives a broad rule its ordinary uses, and nothing that it did not allow', () =>
    expect(fixed('Bash(npm:*)', 'Bash(awk:*)')).toEqual({ allow: ['Bash(npm run *)', 'Bash(npm test *)'] }));
});
