export const POLICY = '.harness-scorecard.toml';

export interface Check {
  id: string;
  status: string;
  waived: boolean;
  waiver_reason: string;
  dispatcher_credited: boolean;
  credit_source: string;
}

export function checkIn(report: { dimensions: { checks: Check[] }[] }, id: string): Check | undefined {
  return report.dimensions.flatMap(({ checks }) => checks).find((check) => check.id === id);
}

/** Settings under bypass, where nothing but the harness's own guards stands in the way. */
export function bypass(deny: string[] = [], more: object = {}): string {
  return JSON.stringify({ permissions: { defaultMode: 'bypassPermissions', deny }, ...more }, null, 2);
}

export function onBash(command: string): object {
  return { hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command }] }] } };
}

export function waiver(check: string, more = 'reason = "Accepted"'): string {
  return `[[waiver]]\ncheck = "${check}"\n${more}\n`;
}

export function credits(...checks: string[]): string {
  return `[dispatcher]\ncredits = ${JSON.stringify(checks)}\n`;
}

/** A user harness in `folder` whose one hook hands each command to a package that is not there to read. */
export function dispatching(folder: string): Record<string, string> {
  return {
    [`${folder}/settings.json`]: bypass([], onBash('python3 ~/.claude/hooks/dispatch.py')),
    [`${folder}/hooks/dispatch.py`]: [
      '"""One day this will refuse DROP TABLE."""',
      'import json, sys, acme_guards',
      'RULES = [r"git push.*(main|master)",  # and later rm -rf',
      '         r"git reset --hard"]',
      'sys.exit(acme_guards.run(RULES, json.load(sys.stdin)))',
      '',
    ].join('\n'),
  };
}
