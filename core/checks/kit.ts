import type { Candidate, GuardEdit, GuardName } from '../model/fix';

// The fixes that need a script of the kit, where several checks share one. The scripts are in core/fix/kit.

export function guard(name: GuardName, event: string, matcher?: string): GuardEdit {
  return { kind: 'guard', name, event, matcher };
}

export const GIT_GUARD: Candidate = {
  summary: 'Guard git in the spellings that rules miss',
  cost: 'You run pushes to main, hard resets and forced pushes yourself. `--force-with-lease` is left alone.',
  edits: [guard('guard-git', 'PreToolUse', 'Bash')],
};

export const SHELL_GUARD: Candidate = {
  summary: 'Guard uploads and wide deletions in the spellings that rules miss',
  cost: 'You run file uploads and `curl | sh` yourself. Downloads and requests to localhost are left alone.',
  edits: [guard('guard-shell', 'PreToolUse', 'Bash')],
};

export function secretsGuard(summary: string, matcher: string): Candidate {
  return {
    summary,
    cost: 'A made-up key in a test must hold the word EXAMPLE.',
    edits: [guard('guard-secrets', 'PreToolUse', matcher)],
  };
}

export function logging(summary: string, ...events: readonly string[]): Candidate {
  return {
    summary,
    cost: 'A private, redacted log of at most 2 MB in ~/.local/state/agent-guards.',
    edits: events.map((event) => guard('audit-log', event)),
  };
}

export function finishCheck(...events: readonly string[]): Candidate {
  return {
    summary: 'Send the agent back when it leaves a conflict marker, breakpoint or focused test',
    cost: 'One `git diff` at the end of each turn. It sends the agent back at most once.',
    edits: events.map((event) => guard('finish-check', event)),
  };
}

export const CHECKPOINT: Candidate = {
  summary: 'Save the conversation before it is compacted',
  cost: 'Three private copies of at most 20 MB in ~/.local/state/agent-guards.',
  edits: [guard('checkpoint', 'PreCompact')],
};
