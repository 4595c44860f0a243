import type { Loader } from '../loader';
import type { ConfigFolder } from './layers';

/** Reports files that look like configuration, but lie where Codex does not look. */
export function reportStrayFiles(loader: Loader, { layer, path }: ConfigFolder): void {
  const { files } = loader.site;
  const has = (name: string): boolean => files.stat(`${path}/${name}`)?.kind === 'file';
  const report = (severity: 'fault' | 'note', name: string, cure: string): void => {
    if (has(name))
      loader[severity]('file-never-read', `Codex never reads this file. ${cure}`, { file: `${path}/${name}`, line: 1 });
  };
  for (const name of files.list(path).filter(isRulesFile)) report('fault', name, 'Move it into `rules/`.');
  for (const name of files.list(`${path}/rules`).filter((entry) => !isRulesFile(entry))) {
    for (const inner of files.list(`${path}/rules/${name}`).filter(isRulesFile))
      report('fault', `rules/${name}/${inner}`, 'Move it up into `rules/` itself.');
    const content = /\.(?:txt|rule|star|bzl|py|codexpolicy)$|^[^.]+$/.test(name) && files.read(`${path}/rules/${name}`);
    if (content && content.kind === 'text' && content.text.includes('prefix_rule('))
      report('fault', `rules/${name}`, 'Give it a name that ends in `.rules`.');
  }
  if (!has('hooks.json')) report('fault', 'hooks/hooks.json', 'Move it up, beside config.toml.');
  for (const name of ['config.json', 'config.yaml', 'config.yml'])
    report('note', name, 'Write its settings in config.toml.');
  if (layer !== 'managed') report('note', 'requirements.toml', 'Requirements act only from /etc/codex.');
  if (layer === 'project') report('note', 'AGENTS.md', "Move it to the project's root.");
}

export function isRulesFile(name: string): boolean {
  return /.\.rules$/.test(name);
}
