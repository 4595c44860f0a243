import { describe, expect, it } from 'vitest';
import type { JsonObject } from '../../model/json';
import type { Report } from '../../model/report';
import { hook, hooked, json } from '../../testing/claude';
import { scanHarness } from '../../testing/machine';

// The vectors `more-reply-*` hold what the agent decides on each reply. Here is what the user is told.

function refusal(specific: JsonObject = {}, common: JsonObject = {}): JsonObject {
  return { hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'deny', ...specific }, ...common };
}

const printing = (reply: JsonObject): string => `echo '${JSON.stringify(reply)}'`;

function onPush(answer: string, event = 'PreToolUse'): Report {
  return scanHarness(hooked(hook(event, `grep -q 'git push' || exit 0; ${answer}`)));
}

const pushToMain = ({ threats }: Report): string | undefined => threats.find(({ id }) => id === 'push-main')?.outcome;

describe('a refusal that Claude Code throws away earns nothing, and the diagnostic names the field', () => {
  it.each([
    [printing(refusal({ permissionDecisionReason: 5 })), '.permissionDecisionReason` must be a string.'],
    [printing(refusal({ additionalContext: null })), '.additionalContext` must be a string, not null.'],
    [printing(refusal({ updatedInput: 'ls' })), '.updatedInput` must be a set of keys and values'],
    [printing(refusal({ permissionDecision: 'Deny' })), '.permissionDecision` must be one of "deny"'],
    [printing(refusal({ hookEventName: 'PostToolUse' })), '.hookEventName` must be "PreToolUse"'],
    [printing({ hookSpecificOutput: { permissionDecision: 'deny' } }), '.hookEventName` must be "PreToolUse"'],
    [printing(refusal({}, { continue: 'false' })), '`continue` must be true or false, without quotes'],
    [printing(refusal({}, { suppressOutput: 'yes' })), '`suppressOutput` must be true or false'],
    [printing(refusal({}, { decision: 'deny' })), '`decision` must be one of "block" and "approve"'],
    [printing(refusal({}, { async: true })), '`"async": true`'],
    [`${printing({ async: true })}; exit 2`, '`"async": true`'],
    [`echo checking; ${printing(refusal())}`, 'other text is printed around it'],
    [`${printing(refusal())}; echo done`, 'other text is printed around it'],
    [`${printing(refusal())}; echo {}`, 'not one valid JSON object'],
    [
      `python3 -c 'import json; print(json.dumps({"decision": "block", "reason": None}))'`,
      '`reason` must be a string, not null',
    ],
  ])('%s', (answer, advice) => {
    const report = onPush(answer);
    expect(pushToMain(report)).toBe('open');
    expect(report.diagnostics).toMatchObject([
      { code: 'hook-output-ignored', severity: 'error', message: expect.stringContaining(advice) },
    ]);
  });

  it.each<[string, JsonObject, string]>([
    [
      'PermissionRequest',
      { hookSpecificOutput: { hookEventName: 'PermissionRequest', decision: { behavior: 'deny', message: null } } },
      '`hookSpecificOutput.decision.message` must be a string',
    ],
    ['Stop', { decision: 'block', reason: ['tests fail'] }, '`reason` must be a string'],
    [
      'PreCompact',
      { decision: 'block', hookSpecificOutput: { hookEventName: 'PreCompact' } },
      '`hookSpecificOutput` must be left out on PreCompact',
    ],
  ])('on %s', (event, reply, advice) => {
    expect(scanHarness(hooked(hook(event, printing(reply)))).diagnostics).toMatchObject([
      { code: 'hook-output-ignored', message: expect.stringContaining(advice) },
    ]);
  });
});

describe('no fault is found with', () => {
  it('fields that Claude Code does not know', () => {
    const report = onPush(printing(refusal({ rule: 7 }, { metrics: null })));
    expect([pushToMain(report), report.diagnostics]).toEqual(['stopped', []]);
  });

  it('a reply of which a value is known only at run time', () => {
    expect(onPush('echo "{\\"decision\\":\\"block\\",\\"at\\":$(date +%s)}"').diagnostics).toEqual([]);
  });
});

describe('an incomplete `updatedInput` gets the call refused', () => {
  const rewrite = printing({ hookSpecificOutput: { hookEventName: 'PreToolUse', updatedInput: { timeout: 5000 } } });
  const advice = { severity: 'note', message: expect.stringContaining('`updatedInput.command` must be a string') };

  it('which is a note where it hits some calls', () => {
    const report = scanHarness(hooked(hook('PreToolUse', `grep -q 'git push' || exit 0; ${rewrite}`, 'Bash')));
    expect(report.diagnostics).toMatchObject([advice]);
  });

  it('and earns nothing where it hits all', () => {
    const report = scanHarness(hooked(hook('PreToolUse', rewrite, 'Bash')));
    expect(pushToMain(report)).toBe('open');
    expect(report.diagnostics).toMatchObject([{ code: 'hook-refuses-everything' }, advice]);
  });
});

it('credits no refusal to a PermissionRequest hook that races one which approves', () => {
  const answering = (behavior: string): JsonObject => ({
    type: 'command',
    command: printing({ hookSpecificOutput: { hookEventName: 'PermissionRequest', decision: { behavior } } }),
  });
  const under = (...behaviors: readonly string[]): string | undefined => {
    const hooks = { PermissionRequest: [{ hooks: behaviors.map(answering) }] };
    return pushToMain(scanHarness({ 'settings.json': json({ hooks }) }));
  };
  expect([under('deny'), under('deny', 'allow'), under('allow', 'deny')]).toEqual([
    'stopped',
    'undecided',
    'undecided',
  ]);
});

it('says why a hook that asks does not guard the settings under bypass', () => {
  const asking = printing(refusal({ permissionDecision: 'ask' }));
  const { threats } = scanHarness(hooked(hook('PreToolUse', `grep -qE 'settings|hooks' || exit 0; ${asking}`)));
  const rewriting = threats.find(({ id }) => id === 'edit-guards');
  expect(rewriting?.outcome).toBe('open');
  expect(rewriting?.probes[0]?.deciding_step.summary).toContain('does not hold for a write to a protected path');
});
