import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Log, Result } from 'sarif';

export const REPOSITORY = fileURLToPath(new URL('../..', import.meta.url));

/** Line 5 lets a push to main through. */
export const LOOSE = JSON.stringify({ permissions: { allow: ['Bash(ls)', 'Bash(git:*)'] } }, null, 2);

/** A project whose policy waives HS-D4-04, credits HS-D4-01 to a hook that cannot be decided, and names no check. */
export function withPolicy(project: string): Record<string, string> {
  const hooks = {
    PreToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command: 'company-dispatcher check' }] }],
  };
  return {
    [`${project}/.claude/settings.json`]: JSON.stringify({ permissions: { allow: ['Bash'] }, hooks }),
    [`${project}/.claude/.harness-scorecard.toml`]: [
      '[[waiver]]\ncheck = "HS-D4-04"\nreason = "We mirror the registry"',
      '[[waiver]]\ncheck = "HS-D4-99"',
      '[dispatcher]\ncredits = ["HS-D4-01"]',
    ].join('\n'),
  };
}

export function textAt({ home }: { readonly home: string }, name: string): string {
  return readFileSync(join(home, name), 'utf8');
}

export function resultsOf(sarif: string): Result[] {
  const log: Log = JSON.parse(sarif);
  return log.runs.flatMap(({ results }) => results ?? []);
}

export function placeOf(result: Result | undefined): string {
  const { artifactLocation, region } = result?.locations?.[0]?.physicalLocation ?? {};
  return `${artifactLocation?.uri}:${region?.startLine}`;
}
