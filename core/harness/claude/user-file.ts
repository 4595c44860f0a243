import { basename, dirname, isAbsolute, resolve } from 'pathe';
import { code } from '../../model/words';
import type { ConfigNode } from '../../syntax/config-node';
import type { Loader } from '../loader';
import { isSameFolder } from '../target';
import { loadSettingsFile, type SettingsFile } from './settings-file';
import { isSwitchedOn } from './vocabulary';

const COWORK_FILE = 'cowork_settings.json';

/** The user's settings. The `env` of the state file, and then that of the settings, can put another file in their place. */
export function loadUserFile(loader: Loader, state: ConfigNode): SettingsFile | undefined {
  const first = fileInPlaceOf(`${loader.site.userFolder}/settings.json`, state.get('env'), loader);
  const file = loadSettingsFile(loader, first, 'user');
  const second = file ? fileInPlaceOf(first, file.root.get('env'), loader) : first;
  return second === first ? file : loadSettingsFile(loader, second, 'user');
}

function fileInPlaceOf(path: string, env: ConfigNode, loader: Loader): string {
  const { files, isInPlace, project } = loader.site;
  const [named, cowork] = [env.get('CLAUDE_CONFIG_DIR'), env.get('CLAUDE_CODE_USE_COWORK_PLUGINS')];
  const drop = (node: ConfigNode, replacement: string): void =>
    loader.fault(
      'file-dropped',
      `${code(node.name)} makes Claude Code drop ${node.file === path ? 'this file' : 'your settings'} for ${replacement}. Remove it; it belongs in your shell's profile.`,
      node,
    );
  let [folder, name] = [dirname(path), basename(path)];
  // A copy that is kept elsewhere may well be installed in the folder that it names.
  const isSame = (other: string): boolean =>
    isAbsolute(other) && (!isInPlace || isSameFolder(files, resolve(other), folder));
  if (named.string && !isSame(named.string)) {
    drop(named, `the settings in ${code(named.string)}, where \`~\` and \`$HOME\` are not filled in`);
    folder = resolve(project, named.string);
  }
  if (isSwitchedOn(cowork.text) && name !== COWORK_FILE) {
    drop(cowork, code(COWORK_FILE));
    name = COWORK_FILE;
  }
  return `${folder}/${name}`;
}
