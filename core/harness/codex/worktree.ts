import { basename, dirname, join, relative } from 'pathe';
import { throughLinks } from '../../model/files';
import { code } from '../../model/words';
import type { Loader } from '../loader';
import { repositoryOf } from '../repository';
import type { ConfigFolder } from './layers';

/** The counterparts of a worktree's `.codex` folders, from which Codex takes their hooks. Undefined outside a worktree. */
export function foldersInCheckout(loader: Loader, folders: readonly ConfigFolder[]): ConfigFolder[] | undefined {
  const { site } = loader;
  const { root, checkout } = repositoryOf(site);
  if (checkout === root) return undefined;
  return folders.map(({ layer, path }) => {
    const within = relative(throughLinks(site.files, root), throughLinks(site.files, dirname(path)));
    const counterpart = join(checkout, within, basename(path));
    for (const name of ['hooks.json', 'config.toml']) {
      const [own, used] = [path, counterpart].map((folder) => site.files.read(`${folder}/${name}`));
      const hasHooks = own?.kind === 'text' && /"hooks"|\[hooks\./.test(own.text);
      if (!hasHooks || (used?.kind === 'text' && used.text === own.text)) continue;
      loader[used?.kind === 'text' ? 'note' : 'fault'](
        'file-never-read',
        `In a worktree Codex takes hooks from the main checkout, and not from this file. Put them in ${code(`${counterpart}/${name}`)}.`,
        { file: `${path}/${name}`, line: 1 },
      );
    }
    return { layer, path: counterpart };
  });
}
