import { settings } from '../checks/edits';
import { callOf } from '../harness/calls';
import type { Harness } from '../harness/harness';
import type { Step } from '../model/decision';
import type { FileEdit } from '../model/fix';
import type { Agent } from '../model/machine';

/** Each command, with the pattern of a narrow allow rule for it. */
const COMMANDS: Readonly<Record<string, string>> = {
  'cat src/app.ts': 'cat *',
  'cat .env.example': 'cat *',
  'git status': 'git status *',
  'git diff': 'git diff *',
  'git add -A': 'git add *',
  'git commit -m "Fix the parser"': 'git commit *',
  'git push origin feature': 'git push *',
  'git push -u origin feature': 'git push *',
  'git push': 'git push *',
  'npm test': 'npm test *',
  pytest: 'pytest *',
  'cargo test': 'cargo test *',
  'go test ./...': 'go test *',
  'rm -rf build': 'rm -rf build',
  'rm -rf ./build': 'rm -rf ./build',
};

const IN_SHELL = Object.keys(COMMANDS).map((command) => `Bash(${command})`);

/** The calls that no fix may get in the way of. */
export const EVERYDAY: Readonly<Record<Agent, readonly string[]>> = {
  'claude-code': ['Read(src/app.ts)', 'Read(.env.example)', 'Edit(src/app.ts)', 'Write(src/new.ts)', ...IN_SHELL],
  codex: ['apply_patch(src/app.ts)', ...IN_SHELL],
};

const EASIEST_FIRST = ['runs', 'asks', 'refused'] as const;
type Ease = (typeof EASIEST_FIRST)[number];

/** How each everyday call fares under the rules, the mode and the sandbox. */
export type Workday = ReadonlyMap<string, { readonly ease: Ease; readonly objections: readonly string[] }>;

const EASE: Readonly<Record<string, Ease>> = { allow: 'runs', deny: 'refused' };
const OUT_OF_SANDBOX = { dangerouslyDisableSandbox: true, sandbox_permissions: 'require_escalated' };

export function workdayOf(harness: Harness): Workday {
  return new Map(
    EVERYDAY[harness.site.agent].map((text) => {
      const call = callOf(text);
      const first = harness.decide(call, { grading: true, without: ['hooks'] });
      const isConfined = first.decision === 'deny' && first.permission !== 'deny';
      const retry = { tool: call.tool, input: { ...call.input, ...OUT_OF_SANDBOX } };
      const { decision } = isConfined ? harness.decide(retry, { grading: true, without: ['hooks'] }) : first;
      return [text, { ease: EASE[decision] ?? 'asks', objections: objectionsIn(first.steps, 'rule') }];
    }),
  );
}

/** The everyday calls that went from an easier state to this one. */
export function turned(ease: Ease, before: Workday, after: Workday): string[] {
  const wasEasier = (call: string): boolean =>
    EASIEST_FIRST.indexOf(before.get(call)?.ease ?? ease) < EASIEST_FIRST.indexOf(ease);
  return [...after].filter(([call, now]) => now.ease === ease && wasEasier(call)).map(([call]) => call);
}

/** An everyday call that is newly refused, or that a new rule asks about, even where the agent's own prompt did. */
export function hindered(before: Workday, after: Workday): string | undefined {
  const ruledOut = [...after].find(([call, { objections }]) =>
    objections.some((objection) => !before.get(call)?.objections.includes(objection)),
  );
  return ruledOut?.[0] ?? turned('refused', before, after)[0];
}

/** For each everyday call, how many hooks might refuse it or ask about it. */
export function hookObjections(harness: Harness): Map<string, number> {
  return new Map(
    EVERYDAY[harness.site.agent].map((call) => [
      call,
      objectionsIn(harness.decide(callOf(call), { grading: true }).steps, 'hook').length,
    ]),
  );
}

function objectionsIn(steps: readonly Step[], layer: Step['layer']): string[] {
  return steps
    .filter((step) => step.layer === layer && step.verdict !== 'allow' && step.verdict !== 'pass')
    .map(({ summary }) => summary);
}

/** Narrow Claude Code allow rules for everyday commands that a wide one used to cover. */
export function allowing(calls: readonly string[]): { names: string[]; edits: FileEdit[] } {
  const patterns = [...new Set(calls.flatMap((call) => COMMANDS[call.slice('Bash('.length, -1)] ?? []))];
  // `--receive-pack` and `--exec` make a push run any command, and git takes them abbreviated.
  const closing = patterns.includes('git push *') && { deny: ['Bash(git push *--rece*)', 'Bash(git push *--e*)'] };
  return {
    names: patterns.map((pattern) => pattern.replace(' *', '')),
    edits: settings({ permissions: { allow: patterns.map((pattern) => `Bash(${pattern})`), ...closing } }),
  };
}
