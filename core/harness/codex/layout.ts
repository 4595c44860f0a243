import { parseTomlConfig } from '../../syntax/toml';
import type { Layout } from '../layout';

export const CODEX_LAYOUT: Layout = {
  folderName: '.codex',
  mainFile: 'config.toml',
  configFiles: ['config.toml', 'hooks.json', 'rules/*.rules'],
  projectFiles: ['AGENTS.md', 'AGENTS.override.md'],
  holdsConfig: (files, folder) =>
    files.stat(`${folder}/config.toml`) !== undefined ||
    files.stat(`${folder}/hooks.json`) !== undefined ||
    files.list(`${folder}/rules`).some((name) => name.endsWith('.rules')),
  recordedProjects({ files, userFolders }) {
    const file = `${userFolders.codex}/config.toml`;
    const content = files.read(file);
    const parsed = content.kind === 'text' ? parseTomlConfig(file, content.text) : undefined;
    return parsed?.kind === 'parsed'
      ? parsed.root
          .get('projects')
          .entries()
          .map(([path]) => path)
      : [];
  },
};
