import fc from 'fast-check';
import { stringify } from 'smol-toml';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../model/errors';
import { words } from '../../model/words';
import { RegexRunner } from '../../syntax/regex/runner';
import { HOME, machineWith } from '../../testing/machine';
import type { Tree } from '../../testing/memory-files';
import { callOn } from '../calls';
import { siteOf } from '../site';
import { requireTargets } from '../target';
import { type CodexHarness, loadCodex } from './load';

function load(files: Tree): CodexHarness {
  const path = `${HOME}/.codex`;
  const machine = machineWith(
    Object.fromEntries(Object.entries(files).map(([name, spec]) => [`${path}/${name}`, spec])),
  );
  const [target] = requireTargets(machine, { path, label: path });
  return loadCodex(siteOf(machine, target, true, new RegexRunner(machine.deadline)), {});
}

const KEY_PATHS = words(`sandbox_mode approval_policy approval_policy.granular.rules default_permissions permissions.a
  permissions.a.extends permissions.a.filesystem permissions.a.filesystem.~ permissions.a.network.domains profile notify
  profiles.a hooks hooks.Stop hooks.state.a agents.a agents.a.config_file agents.max_threads mcp_servers.a projects.a
  features.network_proxy sandbox_workspace_write.writable_roots project_doc_max_bytes shell_environment_policy.set.a
  web_search constructor agents.constructor model_instructions_file`);

const VALUES = [
  true,
  0,
  -1.5,
  '',
  'a',
  'write',
  [],
  ['a'],
  [1],
  [{}],
  {},
  { a: {} },
  [{ hooks: [{ type: 'command', command: 'a', timeout: {} }] }],
];

const lines = fc
  .tuple(fc.constantFrom(...KEY_PATHS), fc.constantFrom<unknown>(...VALUES))
  .map(([path, value]) => stringify(path.split('.').reduceRight((inner, key) => ({ [key]: inner }), value)));

describe('loadCodex', () => {
  it('decides a call, or says why Codex does not start, whatever a key holds', () => {
    const property = fc.property(
      fc.constantFrom('', 'default_permissions = "a"\n', 'profile = "a"\n'),
      lines,
      (head, line) => {
        const harness = load({ 'config.toml': head + line });
        const { decision } = harness.decide(callOn('Bash', 'cat ~/a'), { grading: true });
        expect(decision === 'error').toBe(harness.fatal !== undefined);
        expect(JSON.stringify([harness.diagnostics, harness.configuration()])).not.toMatch(/undefined|\[object /);
      },
    );
    fc.assert(property, { seed: 177, numRuns: 600 });
  }, 30_000);

  it('names the limit on rules', () => {
    const many = { 'rules/a.rules': '[prefix_rule(["git", str(n)]) for n in range(20001)]' };
    expect(() => load(many)).toThrow(InputError);
    expect(() => load(many)).toThrow('20,000 rules');
  }, 30_000);

  it('gathers instructions, skills and roles as documents, and notify as a helper', () => {
    const { documents, helpers } = load({
      'config.toml': 'notify = ["say", "done"]',
      'AGENTS.md': 'Be careful.',
      'skills/team/release/SKILL.md': 'Tag it.',
      'skills/.system/bundled/SKILL.md': 'From Codex itself.',
      'agents/qa.toml': 'description = "QA"',
    });
    expect(documents.map(({ file }) => file.slice(`${HOME}/.codex/`.length))).toEqual([
      'AGENTS.md',
      'skills/team/release/SKILL.md',
      'agents/qa.toml',
    ]);
    expect(helpers).toMatchObject([{ event: 'notify', text: 'say done', at: { line: 1 } }]);
  });
});
