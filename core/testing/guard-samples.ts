import { readFileSync } from 'node:fs';
import { LANGUAGE_CASES } from '../guards/js/fixtures/language';
import { LIBRARY_CASES } from '../guards/js/fixtures/library';
import { vectorsIn } from './vectors';

function fixture(path: string): string {
  return readFileSync(new URL(`../guards/${path}`, import.meta.url), 'utf8');
}

/** One script a line. A line that starts with `> ` continues the script before it; one with `#` is a heading. */
export function bashIdioms(name: string): string[] {
  return fixture(`bash/idioms/${name}.txt`)
    .split(/\n(?!> )/)
    .filter((script) => script !== '' && !script.startsWith('#'))
    .map((script) => `${script.replaceAll('\n> ', '\n')}\n`);
}

const GUARD_FILES = vectorsIn('guards').flatMap(({ files }) => Object.entries(files));

function guards(suffix: RegExp): string[] {
  return GUARD_FILES.flatMap(([path, spec]) =>
    !suffix.test(path) ? [] : typeof spec === 'string' ? spec : 'text' in spec ? spec.text : [],
  );
}

/** By interpreter: whole guards, and the small programs that try each corner of the language. */
export const SAMPLES = {
  bash: { guards: guards(/\.sh$/), programs: ['words', 'control', 'tools'].flatMap(bashIdioms) },
  python3: {
    guards: guards(/\.py$/),
    programs: ['language', 'library'].flatMap((name) => fixture(`python/fixtures/${name}.py`).split(/^# case.*\n/m)),
  },
  node: {
    guards: guards(/\.c?js$/),
    programs: [...LANGUAGE_CASES, ...LIBRARY_CASES].map(
      (code) => `(async () => { ${/\breturn\b/.test(code) ? code : `return ${code}`} })().then(console.log);`,
    ),
  },
};
