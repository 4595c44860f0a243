import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { writeTree } from '../server/demo/demo';

// Times the built CLI, start included. Run `npm run build` first.

const CLI = resolve('dist/cli/main.js');
const [SUBAGENTS, SKILLS] = [300, 200];
const TARGET_MILLISECONDS = 1000;
const RUNS = 5;
const BODY = `## Scope\n\n${'Read the code, weigh the options, and report what you found in plain words.\n'.repeat(90)}`;

let seed = 1;

/** Thirty words, some of which most descriptions share, as real ones do. */
function description(): string {
  const word = (): string => {
    seed = (seed * 48271) % 2147483647;
    return `topic${Math.floor(2000 ** (seed / 2147483647))}`;
  };
  return `Handles ${Array.from({ length: 30 }, word).join(' ')}. Use when asked.`;
}

/** One header in four is folded and has a list, which takes the full YAML parser. */
function definition(name: string, toolsKey: string, index: number): string {
  const header =
    index % 4 === 0
      ? `description: >\n  ${description()}\n${toolsKey}:\n  - Read\n  - Bash(git status)`
      : `description: ${description()}\n${toolsKey}: Read, Grep`;
  return `---\nname: ${name}\n${header}\n---\n\n${BODY}`;
}

const home = mkdtempSync(join(tmpdir(), 'bench-extensions-'));
const files: Record<string, string> = { 'settings.json': '{}' };
for (let index = 0; index < SUBAGENTS; index += 1)
  files[`agents/agent-${index}.md`] = definition(`agent-${index}`, 'tools', index);
for (let index = 0; index < SKILLS; index += 1) {
  files[`skills/skill-${index}/SKILL.md`] = definition(`skill-${index}`, 'allowed-tools', index);
  files[`skills/skill-${index}/references/guide.md`] = BODY;
}
writeTree(join(home, 'app/.claude'), files);

/** The median of several runs. `expected` shows that the work was done. */
function time(args: readonly string[], expected: string): number {
  const env = { HOME: home, HARNESS_SCORECARD_SYSTEM_ROOT: join(home, 'system') };
  const times = Array.from({ length: RUNS }, () => {
    const start = performance.now();
    const { stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], { cwd: home, env, encoding: 'utf8' });
    if (!stdout.includes(expected)) throw new Error(`${args.join(' ')} did not print "${expected}": ${stderr}`);
    return performance.now() - start;
  });
  return Math.round(times.sort((one, other) => one - other)[RUNS >> 1] ?? 0);
}

try {
  const agents = time(['agents', 'app'], `${SUBAGENTS} subagents`);
  const skills = time(['skills', 'validate', 'app'], `${SKILLS} skills`);
  const scan = time(['scan', 'app', '--format', 'json'], `in ${SKILLS} skills`);
  console.log(`${SUBAGENTS} subagents and ${SKILLS} skills, median of ${RUNS} runs; target ${TARGET_MILLISECONDS} ms`);
  console.table({
    'start alone (--version)': { ms: time(['--version'], 'rubric') },
    agents: { ms: agents },
    'skills validate': { ms: skills },
    'both, one after the other': { ms: agents + skills },
    'scan, which grades both': { ms: scan },
  });
  if (Math.max(agents + skills, scan) > TARGET_MILLISECONDS) process.exitCode = 1;
} finally {
  rmSync(home, { recursive: true });
}
