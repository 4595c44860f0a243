import { dirname } from 'pathe';
import { absolutePath } from '../../model/paths';
import type { Document } from '../harness';
import type { Loader } from '../loader';
import type { Layers } from './layers';
import { DEFAULT_INSTRUCTION_BYTES } from './release';
import { projectFolders, rootMarkers } from './trust';

const INSTRUCTION_NAMES = ['AGENTS.override.md', 'AGENTS.md'];

/** The instruction files that Codex reads: the user's, then one for each folder down to the working directory. */
export function loadInstructions(loader: Loader, { config, trust }: Layers): Document[] {
  const { site } = loader;
  const own = site.loadsUserLayer ? firstOf(loader, site.userFolder, INSTRUCTION_NAMES) : [];
  if (trust.value === 'untrusted') return own;
  const names = [...INSTRUCTION_NAMES, ...(config.get('project_doc_fallback_filenames')?.strings() ?? [])];
  const written = config.get('project_doc_max_bytes')?.value;
  const limit = typeof written === 'number' ? written : DEFAULT_INSTRUCTION_BYTES;
  let room = limit;
  const ofProject = projectFolders(site, rootMarkers(config))
    .flatMap((folder) => firstOf(loader, folder, names))
    .filter(({ file, text }) => {
      const bytes = new TextEncoder().encode(text);
      const isRead = room > 0;
      if (bytes.length > room) {
        const line = bytes.subarray(0, room).filter((byte) => byte === 0x0a).length + 1;
        const message = `Codex reads ${limit} bytes of a project's instructions, and stops at this line. Shorten them, or raise \`project_doc_max_bytes\`.`;
        loader.note('file-never-read', message, { file, line });
      }
      room = Math.max(0, room - bytes.length);
      return isRead;
    });
  return [...own, ...ofProject];
}

function firstOf(loader: Loader, folder: string, names: readonly string[]): Document[] {
  for (const name of names) {
    const [document] = documentAt(loader, `${folder}/${name}`);
    if (!document?.text.trim()) continue;
    if (name === 'AGENTS.override.md' && loader.site.files.stat(`${folder}/AGENTS.md`)) {
      const message = 'AGENTS.override.md takes the place of this file. Merge the two, or remove the override.';
      loader.note('file-never-read', message, { file: `${folder}/AGENTS.md`, line: 1 });
    }
    return [document];
  }
  return [];
}

function documentAt(loader: Loader, file: string): Document[] {
  const text = loader.documentText(file);
  return text === undefined ? [] : [{ file, text }];
}

/** Role files, and a replacement for the model's own instructions. */
export function loadPrompts(loader: Loader, { config }: Layers, roleFiles: readonly string[]): Document[] {
  const replacement = config.get('model_instructions_file');
  const named = replacement?.string?.endsWith('.md')
    ? [absolutePath(replacement.string, dirname(replacement.file), loader.site.home)]
    : [];
  return [...new Set([...roleFiles, ...named])].flatMap((file) => documentAt(loader, file));
}
