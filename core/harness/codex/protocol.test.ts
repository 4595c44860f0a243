import { describe, expect, it } from 'vitest';
import { readExit } from './protocol';

const printing = (output: object): { status: number; stdout: string; stderr: string } => ({
  status: 0,
  stdout: JSON.stringify(output),
  stderr: '',
});
const specific = (fields: object): object => ({ hookSpecificOutput: { hookEventName: 'PreToolUse', ...fields } });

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
  ])('lets %j through, and says why', (output, cure) => {
    expect(readExit('PreToolUse', printing(output))).toMatchObject({
      verdict: 'pass',
      failed: true,
      mistake: { message: expect.stringContaining(cure) },
    });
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
    expect(readExit('PreToolUse', printing(specific({ permissionDecision: 'allow' })))).toEqual({ verdict: 'pass' });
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
