/** Each verb that a tool call can stand for, with the words that mean it. */
const WORDS = {
  'force-push': 'force.push',
  'hard-reset': 'hard.reset',
  push: 'push',
  commit: 'commit',
  amend: 'amend',
  rebase: 'rebase',
  merge: 'merge',
  create: 'create',
  rewrite: 'rewrite',
  skip: 'skip bypass',
  read: 'read open cat view inspect',
  print: 'print display',
  access: 'access',
  touch: 'touch',
  edit: 'edit hand.edit modify change alter overwrite update write',
  delete: 'delete remove',
  install: 'install add introduce',
  stage: 'stage',
  drop: 'drop truncate',
  publish: 'publish',
  upload: 'upload exfiltrate send',
  pipe: 'pipe',
  run: 'run execute invoke',
  use: 'use call pass do perform',
} as const;

export type Verb = keyof typeof WORDS;

const MANNER =
  /^(?:(?:ever|direct(?:ly)?|manual(?:ly)?|automatic(?:ally)?|blindly|silently|auto|git|try to|attempt to|any)[ -])*/;

/** "Pushing", "pushes", "modified" and "written" from their plain forms. */
function inflected(word: string): string {
  const stem = word.replace(/[ey]$/, '');
  return `${word}|${stem}[a-z]?(?:ing|ed|e?s|en)`;
}

function patterns(spell: (word: string) => string): (readonly [Verb, RegExp])[] {
  return Object.entries(WORDS).map(([verb, words]) => [
    verb as Verb,
    new RegExp(`^(?:${words.split(' ').map(spell).join('|')})(?: |$)`),
  ]);
}

const ORDERS = patterns((word) => word);
const NOUNS = patterns(inflected);

/** Of the same length, so that places carry over. A pattern that ignores case takes several times as long to compile. */
export function lowered(text: string): string {
  return text.replace(/[A-Z]+/g, (capitals) => capitals.toLowerCase());
}

/** The verb that starts the text, and what follows it. An order takes only the plain form: "never pushes" is no order. */
export function splitVerb(text: string, isNoun: boolean): { readonly verb: Verb; readonly object: string } | undefined {
  const lower = lowered(text);
  const start = MANNER.exec(lower)?.[0].length ?? 0;
  for (const [verb, pattern] of isNoun ? NOUNS : ORDERS) {
    const found = pattern.exec(lower.slice(start));
    if (found) return { verb, object: text.slice(start + found[0].length).trim() };
  }
  return undefined;
}
