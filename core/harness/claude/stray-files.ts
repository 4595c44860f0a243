import { tryParseJson } from '../../model/json';
import { listOf } from '../../model/words';
import { withoutByteOrderMark } from '../../syntax/source';
import type { Loader } from '../loader';
import { guardsIn } from './settings-file';

/** Reports files that look like configuration but that Claude Code never opens. */
export function reportStrayFiles(loader: Loader, loadsHooks: boolean): void {
  const { site } = loader;
  const guardsAt = (file: string): string[] | undefined => {
    const content = site.files.read(file);
    return content.kind === 'text' ? guardsIn(tryParseJson(withoutByteOrderMark(content.text))) : undefined;
  };
  const report = (file: string, lost: boolean, message: string): void =>
    loader[lost ? 'fault' : 'note']('file-never-read', message, { file, line: 1 });

  const local = `${site.userFolder}/settings.local.json`;
  const localGuards = site.scope === 'user' ? guardsAt(local) : undefined;
  if (localGuards) {
    const lost = localGuards.length > 0 ? ` Not in force elsewhere: ${listOf(localGuards)}.` : '';
    report(
      local,
      lost !== '',
      `Claude Code reads this file only when it is started in the home folder itself.${lost} Move what it holds to \`settings.json\`.`,
    );
  }
  const isPlugin = site.files.stat(`${site.folder}/.claude-plugin`) !== undefined;
  for (const file of isPlugin ? [] : [`${site.folder}/hooks.json`, `${site.folder}/hooks/hooks.json`])
    if (guardsAt(file))
      report(
        file,
        !loadsHooks,
        'Claude Code reads a `hooks.json` only inside a plugin. Put these hooks under `hooks` in `settings.json`.',
      );
  const ignoreFile = `${site.scope === 'user' ? site.folder : site.project}/.claudeignore`;
  if (site.files.stat(ignoreFile))
    report(
      ignoreFile,
      true,
      'Claude Code does not read `.claudeignore`, so it hides nothing. Write `Read(…)` rules in `permissions.deny`.',
    );
}
