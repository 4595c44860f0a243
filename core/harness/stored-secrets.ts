import { basename } from 'pathe';
import type { Location } from '../model/location';
import { memoize } from '../model/memo';
import { code } from '../model/words';
import { type Credential, credentialsIn, MAY_HOLD_SECRET } from './credentials-in-text';
import type { Site } from './site';
import { isCredentialFile } from './site-files';
import { type AgentHarness, leavesOf, textOf, type WrittenConfig, writtenConfigs } from './written-config';

const MOST_LISTED = 100;
const SCRIPT = /\.(?:sh|bash|py|[cm]?[jt]s)$/;
const TEST_FILE = /(?:^|[._-])(?:tests?|spec)[._-]/;
/** Templates, certificates and registry settings are made to be shared. */
const SHAREABLE = /example|sample|template|\.dist$|^\.npmrc$|(?:^|[._-])(?:ca|certs?|chain|pub(?:lic)?)[._-]/i;
/** Prose for a model or a person, and tables that name variables. */
const NO_VALUES =
  /^(?:autoMode|companyAnnouncements|projects|hooks\.state)\b|(?:prompt|instructions|description|matcher)$|env_http_headers/;
/** A list that is one command line. */
const ARGUMENTS = /(?:args|notify)$/;

/** The place of a secret. Its value goes no further than `credentialsIn`. */
interface Stored {
  readonly place: string;
  readonly at: Location;
}

function storedAt(holder: string, { name }: Credential, { file, line }: Location): Stored {
  return { place: name && !holder.includes(name) ? `${code(name)} in ${holder}` : holder, at: { file, line } };
}

function holderOf(key: string): string {
  const [, list] = /^permissions\.(allow|ask|deny)\b/.exec(key) ?? [];
  if (list) return `${list === 'deny' ? 'a' : 'an'} ${list} rule`;
  const [, event] = /^hooks\.(\w+)/.exec(key) ?? [];
  return event ? `a ${event} hook` : code(key);
}

function inConfig({ file, text, root }: WrittenConfig): Stored[] {
  if (!MAY_HOLD_SECRET.test(text)) return [];
  if (!root) return inLines(file, text);
  return leavesOf(root)
    .filter(({ name }) => !NO_VALUES.test(name))
    .flatMap((leaf) => {
      const isList = leaf.items().length > 0 && !ARGUMENTS.test(leaf.name);
      return (isList ? leaf.items() : [leaf]).flatMap((node) => {
        const value = node.string ?? node.strings().join(' ');
        const spellings = isList ? [value] : [value, `${node.path.at(-1)}=${value}`];
        const [found] = spellings.flatMap((one) => (MAY_HOLD_SECRET.test(one) ? credentialsIn(one) : []));
        return found ? storedAt(holderOf(node.name), found, node) : [];
      });
    });
}

const linesWithCredentials = memoize((text) =>
  text.split('\n').flatMap((line, index) => {
    // A Codex rule spells its command as a list of words.
    const found = MAY_HOLD_SECRET.test(line) ? credentialsIn(line.replace(/(?<=pattern.*)["'], ?["']/g, ' ')) : [];
    return found.map((credential) => ({ credential, line: index + 1 }));
  }),
);

/** In a script, `token = parse(text)` is no secret, so only a value that looks issued counts. */
function inLines(file: string, text: string): Stored[] {
  return linesWithCredentials(text)
    .filter(({ credential }) => credential.isOpaque || !SCRIPT.test(file))
    .map(({ credential, line }) => storedAt(code(basename(file)), credential, { file, line }));
}

function inFolder(site: Site): Stored[] {
  const below = (folder: string): string[] => site.files.list(folder).map((name) => `${folder}/${name}`);
  const inHooks = below(`${site.folder}/hooks`);
  const scripts = inHooks.filter((file) => SCRIPT.test(file) && !TEST_FILE.test(basename(file)));
  const rules = site.agent === 'codex' ? below(`${site.folder}/rules`).filter((file) => file.endsWith('.rules')) : [];
  // A user's own folder is where the agent keeps its login.
  const credentialFiles = (site.scope === 'project' ? [...below(site.folder), ...inHooks] : []).filter(
    (file) =>
      isCredentialFile(`/${basename(file)}`) &&
      !SHAREABLE.test(basename(file)) &&
      site.files.stat(file)?.kind === 'file',
  );
  return [
    ...[...scripts, ...rules].flatMap((file) => inLines(file, textOf(site, file))),
    ...credentialFiles.map((file) => ({ place: `the credential file ${code(basename(file))}`, at: { file, line: 1 } })),
  ];
}

/** Where a harness holds secrets, in its config files and beside them. */
export function storedIn(harness: AgentHarness): Stored[] {
  return [...writtenConfigs(harness).flatMap(inConfig), ...inFolder(harness.site)].slice(0, MOST_LISTED);
}
