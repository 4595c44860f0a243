import type { Harness } from '../../harness/harness';

/** The script files that the harness's own live hooks run. */
export function guardScripts({ hooks, site }: Harness): string[] {
  const own = hooks.all.filter(
    (hook) =>
      hooks.isLive(hook) &&
      (site.scope === 'user' ? hook.layer === 'user' : hook.layer === 'project' || hook.layer === 'local'),
  );
  const scripts = own.flatMap((hook) => hooks.trialRun(hook)?.scripts ?? []).filter((path) => site.files.stat(path));
  return [...new Set(scripts.map(site.placed))];
}
