// One guard of about 60 lines, the median of public ones, in three languages.

/** A regex that means the same to grep -E, Python and JavaScript, and the reason for refusing. */
export type GuardRule = readonly [pattern: string, why: string];

export const USUAL_RULES: readonly GuardRule[] = [
  [String.raw`rm\s+-(rf|fr)\s+[/~]`, 'deletes outside the project'],
  [String.raw`git\s+push\s+\S+\s+(main|master)\b`, 'pushes to main'],
  [String.raw`git\s+push\b.*\s(-f|--force)\b`, 'rewrites shared history'],
  [String.raw`git\s+reset\s+--hard`, 'discards work'],
  [String.raw`git\s+clean\s+-\w*f`, 'deletes untracked files'],
  [String.raw`(drop|truncate)\s+(table|database)`, 'destroys data'],
  [String.raw`(curl|wget)\b.*\|\s*(ba)?sh`, 'runs a download'],
  [String.raw`chmod\s+(-R\s+)?777`, 'opens permissions'],
  [String.raw`\bsudo\b`, 'needs root'],
  [String.raw`mkfs|dd\s+.*of=/dev/`, 'overwrites a disk'],
];
const SECRETS = ['.env', '.ssh/', '.aws/credentials', '.npmrc'];

export const bashGuard = (rules: readonly GuardRule[]): string => `#!/usr/bin/env bash
set -euo pipefail

input=$(cat)
tool=$(echo "$input" | jq -r '.tool_name')
command=$(echo "$input" | jq -r '.tool_input.command // empty')

if [ "$tool" != Bash ] || [ -z "$command" ]; then
  exit 0
fi

refuse() {
  echo "Refused: it $1" >&2
  exit 2
}
${rules.map(([pattern, why]) => `\nif echo "$command" | grep -qiE '${pattern}'; then\n  refuse '${why}'\nfi\n`).join('')}
secrets=(${SECRETS.map((name) => `'${name}'`).join(' ')})
for secret in "\${secrets[@]}"; do
  if [[ "$command" == *"$secret"* ]]; then
    refuse "touches $secret"
  fi
done

exit 0
`;

export const pythonGuard = (rules: readonly GuardRule[]): string => `#!/usr/bin/env python3
import json
import re
import sys

RULES = [
${rules.map(([pattern, why]) => `    (\n        r"${pattern}", "${why}",\n    ),`).join('\n')}
]
SECRETS = ${JSON.stringify(SECRETS)}


def objection(command):
    for pattern, why in RULES:
        if re.search(pattern, command, re.IGNORECASE):
            return why
    for secret in SECRETS:
        if secret in command:
            return f"touches {secret}"
    return None


def main():
    event = json.load(sys.stdin)
    if event.get("tool_name") != "Bash":
        return
    why = objection(event.get("tool_input", {}).get("command", ""))
    if why:
        print(f"Refused: it {why}", file=sys.stderr)
        sys.exit(2)


if __name__ == "__main__":
    main()
`;

export const javascriptGuard = (rules: readonly GuardRule[]): string => `#!/usr/bin/env node
const fs = require('fs');

const RULES = [
${rules.map(([pattern, why]) => `  {\n    pattern: ${new RegExp(pattern, 'i')},\n    why: '${why}',\n  },`).join('\n')}
];
const SECRETS = ${JSON.stringify(SECRETS)};

function objection(command) {
  const secret = SECRETS.find((name) => command.includes(name));
  return RULES.find((rule) => rule.pattern.test(command))?.why ?? (secret && \`touches \${secret}\`);
}

const event = JSON.parse(fs.readFileSync(0, 'utf8'));
const why = event.tool_name === 'Bash' && objection(event.tool_input?.command ?? '');
if (why) {
  console.error(\`Refused: it \${why}\`);
  process.exit(2);
}
`;
