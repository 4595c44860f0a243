// The branches and paths that a prohibition names.

const NAME = 'main|master|develop|dev|staging|production|prod|trunk|release|protected|default|shared';
const BRANCH = String.raw`[\`"']?(?:origin/)?((?:${NAME})(?:/\w+)*)[\`"']?(?: branch(?:es)?)?`;
const ONTO_BRANCH = new RegExp(`^(?:(?:changes|code|commits|work) )?(?:(?:to|on|onto|into|against) )?${BRANCH}$`);
const PATH =
  /^(?:to |from )?[`"']?((?:~|\.{0,2})\/?[\w.*@<>{}[\]-]+(?:\/[\w.*@<>{}[\]-]+)*\/?)[`"']?( files?| directory| folder| dir)?$/i;
const FILE_NAME =
  /^\.(?:env|\w+rc$|\w+(?:ignore|config|attributes|modules)$|DS_Store|secrets)|\.(?:json|ya?ml|toml|lock|lockb|md|txt|[cm]?[jt]sx?|py|go|rs|rb|php|java|kt|swift|dart|cs|sql|sh|xml|css|html|prisma|proto|pem|key|env|db|sqlite|csv|ini|cfg|conf|sum|mod|pbxproj|tfstate|\*)$|^(?:Makefile|Dockerfile|LICENSE)$/;

/** "main/develop" names two branches, but "main/master" is one by either name. */
export function branchesIn(object: string): string[] {
  const [first, ...more] = ONTO_BRANCH.exec(object.toLowerCase())?.[1]?.split('/') ?? [];
  if (first === undefined) return [];
  const others = more.filter(
    (name) => NAME.split('|').includes(name) && !/^(?:main master|master main)$/.test(`${first} ${name}`),
  );
  return [first, ...others].map((name) => name.replace(/protected|default|shared/, 'main'));
}

/** A folder ends in a slash. */
export function pathIn(object: string): string | undefined {
  const [, path, kind = ''] = PATH.exec(object) ?? [];
  if (path === undefined) return undefined;
  const name = path.slice(path.lastIndexOf('/') + 1);
  if (
    /^\.(?:git|ssh|aws|claude|codex|github|venv|next|gnupg|kube)$|^node_modules$/.test(name) ||
    (name !== '' && /dir|folder/i.test(kind) && /^[`"']|\//.test(object))
  )
    return `${path}/`;
  if (/^(?:credentials|config|id_\w+)$/.test(name) && /\.(?:ssh|aws|git|kube)\//.test(path)) return path;
  if (FILE_NAME.test(name))
    return /^\.(?:[a-z]{1,2}|g\.dart|pem|key|lock|tsx|jsx|json|sql)$/.test(path) ? `*${path}` : path;
  const isFolder = path.includes('/') && (/^[`~]/.test(object) || name === '');
  return isFolder ? (name === '' || name.includes('*') ? path : `${path}/`) : undefined;
}

/** Claude Code has git ignore its local settings by itself. */
export function stagedIn(object: string): string | undefined {
  return object.includes('settings.local.json') ? undefined : pathIn(object);
}
