import type { Layer } from '../../model/configuration';
import type { Location } from '../../model/location';
import type { ConfigNode } from '../../syntax/config-node';
import { parseFrontMatter } from '../../syntax/front-matter';
import { Source } from '../../syntax/source';
import type { Document } from '../harness';
import { helperOf, skillScripts } from '../helpers';
import type { Hook } from '../hooks/hook';
import type { Loader } from '../loader';
import { readHookConfig } from './hook-config';
import { hookOf } from './hooks';
import type { Settings } from './settings';

export interface Subagent {
  readonly name: string;
  readonly header: ConfigNode;
  readonly at: Location;
}

/** What a harness holds besides its settings: instructions, subagents, skills, and the commands that those run. */
export interface Extensions {
  readonly subagents: readonly Subagent[];
  readonly documents: readonly Document[];
  readonly helpers: readonly Hook[];
}

const FOLDER_DEPTH = 3;
const HELPER_KEYS =
  'apiKeyHelper customHeadersHelper proxyAuthHelper awsCredentialExport awsAuthRefresh gcpAuthRefresh otelHeadersHelper statusLine.command subagentStatusLine.command fileSuggestion.command'.split(
    ' ',
  );
const INLINE_SHELL = /(?<=^|\s)!`([^`\n]+)`|^```!\r?\n([\s\S]*?)^```/gm;

export function loadExtensions(loader: Loader, settings: Settings): Extensions {
  const { site } = loader;
  const folders = new Map<string, Layer>();
  if (site.scope === 'project') folders.set(site.folder, 'project');
  if (site.loadsUserLayer) folders.set(site.userFolder, 'user');
  const read = (files: readonly string[]): Document[] =>
    files.flatMap((file) => {
      const text = loader.documentText(file);
      return text === undefined ? [] : { file, text };
    });
  const markdownIn = (folder: string): Document[] =>
    read(loader.filesIn(folder, (name) => name.endsWith('.md'), FOLDER_DEPTH));
  const subagents: Subagent[] = [];
  const documents = read(
    site.scope === 'project' ? [`${site.project}/CLAUDE.md`, `${site.project}/CLAUDE.local.md`] : [],
  );
  let helpers = HELPER_KEYS.flatMap((key) =>
    settings
      .all(key)
      .slice(-1)
      .map(({ layer, node }) => helperOf(key.replace('.command', ''), String(node.value), layer, node)),
  );
  for (const [folder, layer] of folders) {
    const skillFolders = site.files.list(`${folder}/skills`).map((name) => `${folder}/skills/${name}`);
    const skills = [...read(skillFolders.map((skill) => `${skill}/SKILL.md`)), ...markdownIn(`${folder}/commands`)];
    const agents = markdownIn(`${folder}/agents`);
    documents.push(...read([`${folder}/CLAUDE.md`]), ...markdownIn(`${folder}/rules`), ...skills, ...agents);
    subagents.push(...agents.flatMap((document) => subagentOf(loader, document) ?? []));
    helpers = helpers.concat(
      skills.flatMap((skill) => inlineCommands(skill, layer)),
      [...skills, ...agents].flatMap((document) => headerHooks(loader, document, layer)),
      skillFolders.flatMap((skill) => skillScripts(loader, skill, layer)),
    );
  }
  return { subagents, documents, helpers };
}

function subagentOf(loader: Loader, { file, text }: Document): Subagent | undefined {
  const header = parseFrontMatter(file, text);
  const at = { file, line: 1 };
  const missing = ['name', 'description'].find((key) => !header?.get(key).value);
  if (header && !missing) {
    const misnamed = header.get('allowed-tools');
    if (misnamed.exists && !header.get('tools').exists)
      loader.note(
        'key-ignored',
        'A subagent has no `allowed-tools`, so this one inherits every tool. Write `tools`.',
        misnamed,
      );
    return { name: String(header.get('name').value), header, at };
  }
  if (!/\/(README|CLAUDE|AGENTS)\.md$/i.test(file))
    loader.note(
      'subagent-not-loaded',
      `This subagent is not loaded: it has no ${header ? `\`${missing}\`` : 'header'}. Start it with \`name\` and \`description\` between \`---\` lines.`,
      at,
    );
  return undefined;
}

/** Commands that run when a skill is used, before the model sees it. */
function inlineCommands({ file, text }: Document, layer: Layer): Hook[] {
  const source = new Source(file, text);
  const offsets = new Map(
    Array.from(text.matchAll(INLINE_SHELL), (match) => [match[1] ?? match[2] ?? '', match.index]),
  );
  return Array.from(offsets, ([command, offset]) => helperOf('skill', command, layer, source.locate(offset)));
}

/** Hooks in a header act only while their skill or subagent does, so they guard nothing in general. */
function headerHooks({ site }: Loader, { file, text }: Document, layer: Layer): Hook[] {
  const header = /^hooks:/m.test(text) ? parseFrontMatter(file, text) : undefined;
  return header ? readHookConfig(header, layer).entries.map((entry) => hookOf(entry, site)) : [];
}
