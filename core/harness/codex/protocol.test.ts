import { describe, expect, it } from 'vitest';
import { readExit } from './protocol';

const printing = (output: object): { status: number; stdout: string; stderr: string } => ({
  status: 0,
  stdout: JSON.stringify(output),
  stderr: '',
});
const specific = (fields: object): object => ({ hookSpecificOutput: { hookEventName: 'PreToolUse', ...fields } });
const DENY = specific({ permissionDecision: 'deny', permissionDecisionReason: 'why' });
const BLOCK = { decision: 'block', reason: 'why' };

describe('what Codex makes of a hook', () => {
  it.each([
    [specific({ permissionDecision: 'ask', permissionDecisionReason: 'why' }), 'no "ask"'],
    [specific({ permissionDecision: 'deny' }), '`permissionDecisionReason`'],
    [specific({ permissionDecision: 'block', permissionDecisionReason: 'why' }), 'takes "deny"'],
    [specific({ permissionDecision: 'deny', reason: 'why' }), '`hookSpecificOutput.reason`'],
    [{ hookSpecificOutput: { permissionDecision: 'deny', permissionDecisionReason: 'why' } }, 'hookEventName'],
    [{ permissionDecision: 'deny' }, 'belongs inside'],
    [{ decision: 'deny', reason: 'why' }, 'takes "block"'],
    [{ decision: 'block' }, '`reason`'],
    [{ decision: 'block', reason: 'why', rule: 3 }, '`rule`'],
    [{ continue: false }, 'blocks no call'],
    [{ ...DENY, continue: false, stopReason: 'why' }, 'blocks no call'],
    [{ ...DENY, suppressOutput: true }, 'no `suppressOutput`'],
    [{ ...DENY, stopReason: 'why' }, 'no `stopReason`'],
    [{ ...DENY, continue: 'true' }, '`continue` must be'],
    [{ ...DENY, continue: null }, '`continue` must be'],
    [{ ...DENY, systemMessage: 5 }, '`systemMessage` must be'],
    [specific({ permissionDecision: 'deny', permissionDecisionReason: 'why', updatedInput: {} }), 'no `updatedInput`'],
    [{ ...BLOCK, ...specific({ permissionDecision: 'allow' }) }, 'no `permissionDecision`'],
    [{ ...BLOCK, ...specific({ permissionDecisionReason: 'why' }) }, 'no `permissionDecisionReason`'],
  ])('lets %j through, and says why', (output, cure) => {
    expect(readExit('PreToolUse', printing(output))).toMatchObject({
      verdict: 'pass',
      failed: true,
      mistake: { message: expect.stringContaining(cure) },
    });
  });

  it.each([
    { ...DENY, continue: true, suppressOutput: false, stopReason: null },
    { ...DENY, decision: 'approve' },
    { ...DENY, reason: 'why' },
    { ...BLOCK, ...specific({ additionalContext: 'more' }) },
  ])('blocks on %j', (output) => {
    expect(readExit('PreToolUse', printing(output)).verdict).toBe('deny');
  });

  it('blocks on exit 2 only with a reason on stderr', () => {
    expect(readExit('PreToolUse', { status: 2, stdout: '', stderr: 'no' }).verdict).toBe('deny');
    expect(readExit('PreToolUse', { status: 2, stdout: 'no', stderr: '\n' }).mistake?.code).toBe('hook-block-lost');
    expect(readExit('SessionStart', { status: 2, stdout: '', stderr: 'no' }).verdict).toBe('pass');
  });

  it('ignores a refusal that follows other output', () => {
    const stdout = 'checking\n{"decision":"block","reason":"no"}';
    expect(readExit('PreToolUse', { status: 0, stdout, stderr: '' }).mistake?.code).toBe('hook-output-ignored');
  });

  it('takes "allow" only as a rewrite', () => {
    const updatedInput = { command: 'ls' };
    expect(readExit('PreToolUse', printing(specific({ permissionDecision: 'allow' })))).toEqual({
      verdict: 'pass',
      failed: true,
    });
    expect(readExit('PreToolUse', printing(specific({ permissionDecision: 'allow', updatedInput })))).toEqual({
      verdict: 'pass',
      updatedInput,
    });
  });

  it('sends the model back to work when a Stop hook blocks', () => {
    expect(readExit('Stop', printing({ decision: 'block', reason: 'tests fail' })).verdict).toBe('deny');
    expect(readExit('Stop', printing({ continue: false })).verdict).toBe('pass');
  });
});
