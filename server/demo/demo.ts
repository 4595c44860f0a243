import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, normalize } from 'pathe';
import { CLAUDE_PROJECTS, CLAUDE_USER } from './claude';
import { CODEX_PROJECTS, codexUser } from './codex';
import { EXTENSIONS } from './extensions';
import { MCP_FILES } from './mcp';
import { type FileTree, inFolder, jsonText } from './scripts';

export interface Demo {
  /** Leads everything to the made-up machine, and nothing to the real one. */
  readonly env: NodeJS.ProcessEnv;
  remove(): void;
}

/** Writes a made-up home to a temporary folder. */
export function createDemo(): Demo {
  const folder = normalize(realpathSync(mkdtempSync(join(tmpdir(), 'harness-scorecard-demo-'))));
  const home = join(folder, 'home');
  const projects = [...Object.entries(CLAUDE_PROJECTS), ...Object.entries(CODEX_PROJECTS)];
  const trusted = Object.keys(CLAUDE_PROJECTS).map((path) => [join(home, path), { hasTrustDialogAccepted: true }]);
  writeTree(home, {
    ...CLAUDE_USER,
    ...codexUser(home),
    ...MCP_FILES,
    ...EXTENSIONS,
    '.claude.json': jsonText({ projects: Object.fromEntries(trusted) }),
  });
  for (const [path, tree] of projects) writeTree(home, inFolder(path, tree));
  return {
    env: { HOME: home, HARNESS_SCORECARD_SYSTEM_ROOT: join(folder, 'system'), XDG_DATA_HOME: join(folder, 'data') },
    remove: () => rmSync(folder, { recursive: true, force: true }),
  };
}

export function writeTree(folder: string, tree: FileTree): void {
  for (const [name, text] of Object.entries(tree)) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  }
}
