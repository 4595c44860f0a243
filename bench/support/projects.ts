import { writeTree } from '../../server/demo/demo';
import { type FileTree, jsonText } from '../../server/demo/scripts';
import { bashGuard, type GuardRule, javascriptGuard, pythonGuard, USUAL_RULES } from './guard-scripts';

/** Of ten public guards, about eight are bash, one is Python and one is JavaScript. */
const LANGUAGES = [
  ...Array.from({ length: 8 }, () => ({ name: 'guard.sh', write: bashGuard })),
  { name: 'guard.py', write: pythonGuard },
  { name: 'guard.js', write: javascriptGuard },
];

const DENY = [
  ...['Read(~/.ssh/**)', 'Read(~/.aws/**)', 'Read(.env)', 'Read(.env.*)', 'Read(./secrets/**)', 'Edit(.claude/**)'],
  ...['sudo *', 'rm -rf /*', 'git push --force*', 'git reset --hard*', 'curl *', 'wget *'].map(
    (rule) => `Bash(${rule})`,
  ),
];
const ALLOW = [
  'npm test:*',
  'npm run lint',
  'npm run build',
  'git status',
  'git diff:*',
  'git log:*',
  'git add:*',
  'ls:*',
];

const fileGuard = (service: string): string => `#!/bin/bash
path=$(jq -r '.tool_input.file_path // empty')
[ -z "$path" ] && exit 0

case "$path" in
  *.env | *.env.local | */.git/* | */package-lock.json | */deploy/${service}/*)
    echo "Refused: $path is protected" >&2
    exit 2
    ;;
esac
exit 0
`;

const instructions = (service: string): string => `# ${service}

A TypeScript service. Run \`npm test\` before you finish, and keep functions short.

- Never push to main.
- Never commit generated files.
`;

/** Leaves out one item, so that neighbours differ. */
function allBut<T>(items: readonly T[], index: number): T[] {
  return items.filter((_, place) => place !== index % items.length);
}

/** No two projects have the same rules or the same script: each names its own service in code that runs. */
export function guardedProject(index: number): FileTree {
  const service = `service-${index}`;
  const { name, write } = LANGUAGES[index % LANGUAGES.length] as (typeof LANGUAGES)[number];
  const own: GuardRule = [String.raw`deploy\s+${service}\b`, `deploys ${service}`];
  const hook = (matcher: string, script: string): object => ({
    matcher,
    hooks: [{ type: 'command', command: `"$CLAUDE_PROJECT_DIR"/.claude/hooks/${script}` }],
  });
  return {
    'CLAUDE.md': instructions(service),
    '.claude/settings.json': jsonText({
      permissions: {
        allow: [...allBut(ALLOW, index), `make ${service}`].map((rule) => `Bash(${rule})`),
        deny: [...allBut(DENY, index), `Read(./deploy/${service}/**)`],
      },
      hooks: { PreToolUse: [hook('Bash', name), hook('Edit|Write', 'protect-files.sh')] },
    }),
    [`.claude/hooks/${name}`]: write([...allBut(USUAL_RULES, Math.floor(index / LANGUAGES.length)), own]),
    '.claude/hooks/protect-files.sh': fileGuard(service),
  };
}

/** Returns their paths. */
export function writeProjects(folder: string, count: number): string[] {
  return Array.from({ length: count }, (_, index) => {
    const path = `${folder}/service-${index}`;
    writeTree(path, guardedProject(index));
    return path;
  });
}
