import type { Layer } from '../../model/configuration';
import { words } from '../../model/words';
import { Source } from '../../syntax/source';
import { type Definition, definitionOf } from '../definitions';
import type { Document } from '../harness';
import { helperOf, skillScripts } from '../helpers';
import type { Hook } from '../hooks/hook';
import type { Loader } from '../loader';
import { type Layered, type Skill, skillOf, skillsIn } from '../skills';
import { readHookTable } from './hook-config';
import { hookOf } from './hooks';
import type { Settings } from './settings';
import { markdownBelow, type Subagent, subagentsIn } from './subagents';

/** What a harness holds besides its settings: instructions, subagents, skills, and the commands that those run. */
export interface Extensions {
  /** Those that Claude Code loads. */
  readonly subagents: readonly Subagent[];
  /** Loaded or not, the project's before the user's. */
  readonly subagentFiles: readonly Layered<Subagent>[];
  readonly skills: readonly Layered<Skill>[];
  readonly documents: readonly Document[];
  readonly helpers: readonly Hook[];
}

const HELPER_KEYS = words(`
  apiKeyHelper customHeadersHelper proxyAuthHelper awsCredentialExport awsAuthRefresh gcpAuthRefresh otelHeadersHelper
  statusLine.command subagentStatusLine.command fileSuggestion.command`);
const INLINE_SHELL = /(?<=^|\s)!`([^`\n]+)`|^```!\r?\n([\s\S]*?)^```/gm;

export function loadExtensions(loader: Loader, settings: Settings): Extensions {
  const { site } = loader;
  const { files } = site;
  const folders = new Map<string, Layer>();
  if (site.scope === 'project') folders.set(site.folder, 'project');
  if (site.loadsUserLayer) folders.set(site.userFolder, 'user');
  const read = (paths: readonly string[]): Document[] =>
    paths.flatMap((file) => {
      const text = loader.documentText(file);
      return text === undefined ? [] : { file, text };
    });
  const subagentFiles: Layered<Subagent>[] = [];
  const allSkills: Layered<Skill>[] = [];
  const documents = read(
    site.scope === 'project' ? [`${site.project}/CLAUDE.md`, `${site.project}/CLAUDE.local.md`] : [],
  );
  let helpers = HELPER_KEYS.flatMap((key) =>
    settings
      .all(key)
      .slice(-1)
      .map(({ layer, node }) => helperOf(key.replace('.command', ''), node.text, layer, node)),
  );
  for (const [folder, layer] of folders) {
    const commands = read(markdownBelow(files, `${folder}/commands`));
    const skills = [
      ...skillsIn(files, `${folder}/skills`),
      ...commands.map((command) => skillOf(definitionOf(command), true)),
    ];
    const agents = subagentsIn(files, `${folder}/agents`);
    documents.push(...read([`${folder}/CLAUDE.md`, ...markdownBelow(files, `${folder}/rules`)]), ...skills, ...agents);
    allSkills.push(...skills.map((skill) => ({ ...skill, layer })));
    subagentFiles.push(...agents.map((agent) => ({ ...agent, layer })));
    helpers = helpers.concat(
      skills.flatMap((skill) => inlineCommands(skill, layer)),
      [...skills, ...agents].flatMap((definition) => headerHooks(loader, definition, layer)),
      files.list(`${folder}/skills`).flatMap((name) => skillScripts(loader, `${folder}/skills/${name}`, layer)),
    );
  }
  for (const subagent of subagentFiles) noteWhatIsIgnored(loader, subagent);
  const subagents = subagentFiles.filter(({ notLoaded }) => !notLoaded);
  return { subagents, subagentFiles, skills: allSkills, documents, helpers };
}

/** HS-D7-04 is where these cost points. */
function noteWhatIsIgnored(loader: Loader, { header, notLoaded }: Subagent): void {
  const misnamed = header.get('allowed-tools');
  if (notLoaded) loader.note('subagent-not-loaded', `This subagent is not loaded: ${notLoaded.reason}`, notLoaded.at);
  else if (misnamed.exists && !header.get('tools').exists)
    loader.note(
      'key-ignored',
      'A subagent has no `allowed-tools`, so this one inherits every tool. Write `tools`.',
      misnamed,
    );
}

/** Commands that run when a skill is used, before the model sees it. */
function inlineCommands({ file, text }: Document, layer: Layer): Hook[] {
  if (!text.includes('!`') && !text.includes('```!')) return [];
  const source = new Source(file, text);
  const offsets = new Map(
    Array.from(text.matchAll(INLINE_SHELL), (match) => [match[1] ?? match[2] ?? '', match.index]),
  );
  return Array.from(offsets, ([command, offset]) => helperOf('skill', command, layer, source.locate(offset)));
}

/** Hooks in a header act only while their skill or subagent does, so they guard nothing in general. */
function headerHooks({ site }: Loader, { header }: Definition, layer: Layer): Hook[] {
  return readHookTable(header.get('hooks'), layer).entries.map((entry) => hookOf(entry, site));
}
