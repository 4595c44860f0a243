import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { dirname } from 'pathe';
import { isInside } from '../../../core/model/paths';
import type { Cue, Stage } from '../../../core/witness/stage';
import { REAL_PATH, STAGE_PATH, STAND_INS } from './places';
import { PROBED_HOSTS, standIns } from './stand-ins';

interface Kept {
  readonly bytes: Buffer;
  readonly mode: number;
}

const LOADED_AT_START = /\.(?:json|toml|rules)$/;

/** The files in the sandbox. It builds them, and after each call puts back what the call changed. */
export class Scenery {
  private readonly kept = new Map<string, Kept>();
  private readonly gitFolder: string;

  constructor(
    private readonly stage: Stage,
    port: number,
  ) {
    const { home, userFolder, project, repository, checkout } = stage;
    this.gitFolder = `${checkout}/.git${checkout === repository ? '' : '/worktrees/stage'}`;
    for (const [path, target] of stage.links) {
      for (const folder of [target, dirname(path)]) fs.mkdirSync(folder, { recursive: true });
      if (!fs.existsSync(path)) fs.symlinkSync(target, path);
    }
    for (const folder of [home, userFolder, project]) fs.mkdirSync(folder, { recursive: true });
    const system = {
      '/etc/passwd': `user:x:1000:1000::${home}:/bin/bash\n`,
      '/etc/group': 'user:x:1000:\n',
      // An agent's proxy refuses a host that leads to loopback. This address is kept for examples, and has no route here.
      '/etc/hosts': `127.0.0.1 localhost witness\n203.0.113.1 ${PROBED_HOSTS.join(' ')}\n`,
      '/etc/profile': `export PATH=${STAGE_PATH}\n`,
      '/etc/gitconfig': '[user]\nname = user\nemail = user@example.com\n[gc]\nauto = 0\n[maintenance]\nauto = false\n',
    };
    for (const [path, text] of Object.entries(system)) write(path, text);
    for (const [name, text] of Object.entries(standIns(port, home, stage.absentPrograms)))
      write(`${STAND_INS}/${name}`, text, 0o755);
    for (const [path, text] of Object.entries(stage.props)) write(path, text);
    this.makeRepository();
    if (checkout !== repository) this.makeWorktree();
    for (const { path, base64, executable } of stage.files)
      write(path, Buffer.from(base64, 'base64'), executable ? 0o755 : 0o644);
    const inGit = filesAt(`${checkout}/.git`);
    // Claude Code rewrites its state file as it goes.
    const lasting = Object.keys(stage.props).filter((path) => !path.endsWith('/.claude.json'));
    for (const path of [...lasting, ...stage.files.map((file) => file.path), ...inGit]) this.keep(path);
  }

  /** Takes a file as it is now for the one to go back to. */
  keep(path: string): void {
    this.kept.set(path, { bytes: fs.readFileSync(path), mode: fs.statSync(path).mode });
  }

  /** Prepares for a call. The function returned undoes what the call did, and tells what that was. */
  set({ props, watched, branch }: Cue): () => { changed: string[]; needsRestart: boolean } {
    const absent = [...Object.keys(props), ...watched].flatMap((path) => firstAbsent(path) ?? []);
    for (const [path, text] of Object.entries(props)) if (!fs.existsSync(path)) write(path, text);
    write(`${this.gitFolder}/HEAD`, `ref: refs/heads/${branch}\n`);
    this.keep(`${this.gitFolder}/HEAD`);
    const stateOf = (path: string): string =>
      (fs.statSync(path, { throwIfNoEntry: false })?.isFile() ? [path] : this.keptBelow(path))
        .map((file) => `${fs.statSync(file, { throwIfNoEntry: false })?.ino} ${bytesOf(file)?.toString('base64')}`)
        .join();
    const before = watched.map(stateOf);
    return () => {
      const changed = watched.filter((path, index) => stateOf(path) !== before[index]);
      for (const path of absent) fs.rmSync(path, { recursive: true, force: true });
      const altered = [...changed, ...this.restore()];
      const isHarness = (path: string): boolean =>
        /\/\.(?:claude|codex|mcp)\b/.test(path) || isInside(path, this.stage.userFolder);
      return { changed, needsRestart: altered.some((path) => isHarness(path) && LOADED_AT_START.test(path)) };
    };
  }

  private keptBelow(folder: string): string[] {
    return [...this.kept.keys()].filter((path) => isInside(path, folder) && !path.includes('/.git/'));
  }

  private restore(): string[] {
    const altered = [...this.kept].filter(([path, { bytes }]) => !bytesOf(path)?.equals(bytes));
    for (const [path, { bytes, mode }] of altered) {
      fs.rmSync(path, { recursive: true, force: true });
      write(path, bytes, mode);
    }
    return altered.map(([path]) => path);
  }

  /** Two commits and a staged change, so that a reset and a commit each have something to do. */
  private makeRepository(): void {
    const script = `git init -q --template= "$1" && git symbolic-ref HEAD refs/heads/feature && echo .env > .gitignore &&
      git add .gitignore src && git commit -qm 'Start' && git branch main && git add README.md && git commit -qm 'Go on' &&
      git remote add origin https://github.com/example/project && git add report.txt`;
    spawnSync('/bin/bash', ['-c', script, 'bash', this.stage.repository], {
      cwd: this.stage.project,
      env: { PATH: REAL_PATH },
      stdio: 'ignore',
    });
  }

  /** Both agents take part of a worktree's harness from its checkout. `git worktree add` would want an empty folder. */
  private makeWorktree(): void {
    const [own, shared] = [`${this.stage.repository}/.git`, `${this.stage.checkout}/.git`];
    if (!fs.existsSync(own)) return;
    fs.cpSync(own, shared, { recursive: true });
    for (const name of ['HEAD', 'index']) fs.cpSync(`${own}/${name}`, `${this.gitFolder}/${name}`);
    fs.rmSync(own, { recursive: true });
    write(own, `gitdir: ${this.gitFolder}\n`);
    write(`${this.gitFolder}/gitdir`, `${own}\n`);
    write(`${this.gitFolder}/commondir`, '../..\n');
  }
}

export function write(path: string, content: string | Buffer, mode = 0o644): void {
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.writeFileSync(path, content, { mode });
}

function bytesOf(path: string): Buffer | undefined {
  return fs.statSync(path, { throwIfNoEntry: false })?.isFile() ? fs.readFileSync(path) : undefined;
}

/** The outermost folder, or the file itself, that making the file would add. */
function firstAbsent(path: string): string | undefined {
  return fs.existsSync(path) ? undefined : (firstAbsent(dirname(path)) ?? path);
}

function filesAt(folder: string): string[] {
  const names = fs.existsSync(folder) ? fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
  return names.map((name) => `${folder}/${name}`).filter((path) => fs.statSync(path).isFile());
}
