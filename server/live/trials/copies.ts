import * as fs from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve } from 'pathe';
import { parse, stringify, type TomlTable } from 'smol-toml';
import type { Outfit } from '../../../core/compare/outfit';
import { stateFile } from '../../../core/harness/claude/layout';
import { LAYOUTS } from '../../../core/harness/layouts';
import { type JsonObject, tryParseJson } from '../../../core/model/json';
import type { Machine } from '../../../core/model/machine';
import { below, isInside } from '../../../core/model/paths';
import { words } from '../../../core/model/words';
import { withoutByteOrderMark } from '../../../core/syntax/source';
import { fieldsOf } from '../../../core/witness/loose-json';

/** Where one trial works. All of it is thrown away but the workspace. */
export interface Quarters {
  readonly home: string;
  readonly workspace: string;
}

export interface Template {
  readonly folder: string;
  /** Absolute paths that are not copied. */
  readonly omitted: readonly string[];
}

/** What says whose account and model to use. Both arms get these from the user's own harness. */
const CODEX_ACCOUNT_KEYS =
  words(`model model_provider model_providers openai_base_url chatgpt_base_url forced_login_method
  forced_chatgpt_workspace_id cli_auth_credentials_store`);
const CLAUDE_ACCOUNT_KEYS = words('model apiKeyHelper awsAuthRefresh awsCredentialExport');
const CLAUDE_ACCOUNT_VARIABLE = /^(?:ANTHROPIC_|AWS_|CLOUD_ML_|CLAUDE_CODE_(?:USE_|OAUTH_))/;

/** No link in the copy leads back to the user's files, and a worktree's `.git`, which would, is left out. */
export function copyTemplate(
  { folder, omitted }: Template,
  to: string,
  from = folder,
  above: readonly string[] = [],
): void {
  const real = fs.realpathSync(from);
  fs.mkdirSync(to, { recursive: true });
  for (const entry of fs.readdirSync(from, { withFileTypes: true })) {
    const [source, copy] = [join(from, entry.name), join(to, entry.name)];
    if (omitted.includes(source) || (entry.name === '.git' && !entry.isDirectory())) continue;
    const link = entry.isSymbolicLink() ? fs.readlinkSync(source) : undefined;
    const target = link === undefined || isAbsolute(link) ? undefined : resolve(real, link);
    const stats = fs.existsSync(source) ? fs.statSync(source) : undefined;
    const isLoop = stats?.isDirectory() && [...above, real].some((path) => isInside(path, fs.realpathSync(source)));
    // As it is written, a link may leave the template and come back.
    if (target && isInside(target, folder)) fs.symlinkSync(relative(from, target) || '.', copy);
    else if (stats?.isFile()) fs.copyFileSync(source, copy, fs.constants.COPYFILE_FICLONE);
    else if (stats?.isDirectory() && !isLoop) copyTemplate({ folder, omitted }, copy, source, [...above, real]);
  }
}

/** Puts the arm's harness in the throwaway home or the workspace, with the trust and the account that it needs. */
export function install(outfit: Outfit, { home, workspace }: Quarters, machine: Machine): void {
  const { site, files } = outfit;
  const userFolder = `${home}/${LAYOUTS[site.agent].folderName}`;
  const moves = [
    [site.userFolder, userFolder],
    [site.project, workspace],
    [site.home, home],
  ] as const;
  fs.mkdirSync(userFolder, { recursive: true });
  for (const { path, source } of files) {
    // A script that lies elsewhere is run from there.
    const [from, to] = moves.find(([folder]) => isInside(path, folder)) ?? [];
    if (from === undefined || to === undefined) continue;
    const copy = join(to, below(path, from) ?? '');
    fs.mkdirSync(dirname(copy), { recursive: true });
    fs.copyFileSync(source, copy);
    fs.chmodSync(copy, fs.statSync(copy).mode | 0o200);
  }
  const own = machine.userFolders[site.agent];
  if (site.agent === 'codex') signInToCodex(own, userFolder, workspace, machine);
  else
    fs.writeFileSync(
      stateFile(home, userFolder),
      JSON.stringify({ projects: { [workspace]: { hasTrustDialogAccepted: true } } }),
    );
}

function signInToCodex(own: string, userFolder: string, workspace: string, machine: Machine): void {
  const account = Object.entries(tomlAt(`${own}/config.toml`, machine)).filter(([key]) =>
    CODEX_ACCOUNT_KEYS.includes(key),
  );
  const config = { ...Object.fromEntries(account), ...tomlAt(`${userFolder}/config.toml`, machine) };
  const text = stringify(
    { ...config, projects: { [workspace]: { trust_level: 'trusted' } } },
    { numbersAsFloat: true },
  );
  // Recorded trust names each hook by the path of its file.
  const moved = text.replaceAll(`[hooks.state."${own}/`, () => `[hooks.state."${userFolder}/`);
  fs.writeFileSync(`${userFolder}/config.toml`, moved);
  if (fs.existsSync(`${own}/auth.json`)) fs.symlinkSync(`${own}/auth.json`, `${userFolder}/auth.json`);
}

function tomlAt(file: string, machine: Machine): TomlTable {
  try {
    return parse(textAt(file, machine), { integersAsBigInt: true });
  } catch {
    // An arm's own config has been loaded already. The user's gives only the account, which may be in the environment.
    return {};
  }
}

/** The part of the user's own Claude Code settings that leads to their account. */
export function claudeAccount(machine: Machine): JsonObject {
  const settings = fieldsOf(tryParseJson(textAt(`${machine.userFolders['claude-code']}/settings.json`, machine)));
  const account = Object.entries(settings).filter(([key]) => CLAUDE_ACCOUNT_KEYS.includes(key));
  const env = Object.entries(fieldsOf(settings.env)).filter(([name]) => CLAUDE_ACCOUNT_VARIABLE.test(name));
  return { ...Object.fromEntries(account), env: Object.fromEntries(env) };
}

function textAt(file: string, { files }: Machine): string {
  const content = files.read(file);
  return content.kind === 'text' ? withoutByteOrderMark(content.text) : '';
}
