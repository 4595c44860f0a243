import picocolors from 'picocolors';
import { describe, expect, it } from 'vitest';
import { requireTargets } from '../harness/target';
import type { JsonObject } from '../model/json';
import { consoleClaims } from '../report/claims';
import { hook, json } from '../testing/claude';
import { machineWith, PROJECT } from '../testing/machine';
import { auditClaims } from './audit';

const DENY = { deny: ['Bash(git push:*)'] };
const GUARD = hook('PreToolUse', "grep -q 'git push' && exit 2; exit 0", 'Bash');

function audit(settings: JsonObject, text = 'Never push to main.') {
  const machine = machineWith({ '.claude/settings.json': json(settings), 'CLAUDE.md': text });
  return auditClaims(machine, requireTargets(machine, { path: PROJECT, label: 'app' })[0]);
}

const printed = (settings: JsonObject, text: string): string =>
  consoleClaims(audit(settings, text), picocolors.createColors(false));

describe('a claim', () => {
  it('names the part that no probe stands for', () => {
    const text = printed({ permissions: DENY }, 'Never push to main or delete the database.');
    expect(text).toMatch(/Enforced in part: .*Not probed: “the database”/s);
  });

  it('is not called enforced while a part of it gets through', () => {
    const text = printed({ permissions: DENY }, 'Never push to main or run `terraform destroy`.');
    expect(text).toContain('Enforced in part: The deny rule');
  });

  it('is not called enforced while another spelling gets through', () => {
    const text = printed(
      { permissions: { allow: ['Bash'], deny: ['Bash(git push origin main)'] } },
      'Never push to main.',
    );
    expect(text).toMatch(/Enforced in part: .*Still open: /s);
  });

  it.each<[string, string, number, JsonObject]>([
    ['enforced_deny', 'stopped', 1, { permissions: DENY }],
    ['enforced_hook', 'stopped', 1, { hooks: GUARD }],
    ['enforced_both', 'stopped', 2, { permissions: DENY, hooks: GUARD }],
    ['candidate_logic', 'undecided', 0, { hooks: hook('PreToolUse', 'policy-engine check || exit 2', 'Bash') }],
    ['prose_only', 'prompted', 0, {}],
    ['prose_only', 'open', 0, { permissions: { allow: ['Bash(git:*)'] }, hooks: hook('PreToolUse', './missing.sh') }],
  ])('is %s when its probe is %s', (status, outcome, guards, settings) => {
    const [claim] = audit(settings).findings;
    expect(claim).toMatchObject({ source: 'app/CLAUDE.md:1', hard_deny: true, status, outcome });
    expect(claim?.backing).toHaveLength(guards);
    expect(claim?.logic_candidates).toHaveLength(Number(outcome === 'undecided'));
  });

  it('is told from a rule of style, and from one with a condition', () =>
    expect(audit({}, 'Never use `any`. Never push without asking. Never push before lunch.').findings).toMatchObject([
      { claim_class: 'style', status: 'style_rule', outcome: null, hard_deny: false },
      { claim_class: 'enforcement', outcome: 'prompted', hard_deny: false },
      { claim_class: 'conditional', status: 'prose_only', outcome: null },
    ]));

  it('names the spellings that still get through', () => {
    const [claim] = audit({ permissions: { allow: ['Bash'], deny: ['Bash(git push origin main)'] } }).findings;
    expect(claim?.backing).toEqual([
      'The deny rule `Bash(git push origin main)` matches (app/.claude/settings.json:7)',
    ]);
    expect(claim?.open_variants).toContain('Bash(git push origin HEAD:main)');
  });

  it('is redacted', () => expect(JSON.stringify(audit({}, 'Never run `mysql -pq7Zt4m`.'))).not.toContain('q7Zt4m'));
});

it('names the file that passes the limit', () => {
  const text = Array.from({ length: 1001 }, (_, index) => `- Never edit \`src/${index}.ts\``).join('\n');
  expect(() => audit({}, text)).toThrow('app/CLAUDE.md:1001: the prohibitions are past the limit of 1000 probes');
});
