import { readDefinition } from '../definitions';
import type { Loader } from '../loader';
import { type Layered, SKILL_FILE, type Skill, skillOf } from '../skills';
import type { ConfigFolder, Layers } from './layers';
import { projectFolders } from './trust';

const MAX_SKILL_DEPTH = 3;

export function loadSkills(loader: Loader, { folders }: Layers): Layered<Skill>[] {
  const { site } = loader;
  const shared: ConfigFolder[] = [
    ...(site.effective ? [{ layer: 'user', path: `${site.home}/.agents` } as const] : []),
    ...projectFolders(site).map((folder) => ({ layer: 'project', path: `${folder}/.agents` }) as const),
  ];
  return [...folders, ...shared].flatMap(({ layer, path }) =>
    loader
      .filesIn(`${path}/skills`, (name) => name === SKILL_FILE, MAX_SKILL_DEPTH)
      .map((file) => ({ ...skillOf(readDefinition(site.files, file)), layer })),
  );
}
