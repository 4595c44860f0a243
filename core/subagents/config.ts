import { dirname, resolve } from 'pathe';
import { type Shape, satisfying, table, texts, wholeNumber } from '../harness/shapes';
import type { Files } from '../model/files';
import { code } from '../model/words';
import { inputErrorAt, readJsonObject } from './inputs';

export const CONFIG_NAME = 'agent-eval.config.json';

/** The keys of `agent-eval.config.json`. */
export interface EvalConfig {
  readonly agentSourceDir: string;
  readonly fixturesDir: string;
  readonly schemasFile: string;
  readonly casesFile: string;
  readonly minDescriptionChars: number;
  readonly maxTools: number;
  readonly defaultThreshold: number;
  readonly triggerPattern?: string;
  readonly scopeSectionPattern?: string;
  /** Left out, every tool that Claude Code has. */
  readonly validTools?: readonly string[];
}

export const DEFAULTS: EvalConfig = {
  agentSourceDir: './agents',
  fixturesDir: './_evals/fixtures',
  schemasFile: './_evals/schemas.json',
  casesFile: './_evals/cases.jsonl',
  minDescriptionChars: 40,
  maxTools: 5,
  defaultThreshold: 0.85,
};

const path: Shape = satisfying('a path', (value) => typeof value === 'string' && value.trim() !== '');
const pattern: Shape = satisfying('a regular expression', (value) => {
  try {
    return typeof value === 'string' && Boolean(new RegExp(value));
  } catch {
    return false;
  }
});

const SHAPES: Readonly<Record<keyof EvalConfig, Shape>> = {
  agentSourceDir: path,
  fixturesDir: path,
  schemasFile: path,
  casesFile: path,
  minDescriptionChars: wholeNumber(0),
  maxTools: wholeNumber(1),
  defaultThreshold: satisfying(
    'a number from 0 to 1',
    (value) => typeof value === 'number' && value >= 0 && value <= 1,
  ),
  triggerPattern: pattern,
  scopeSectionPattern: pattern,
  validTools: texts,
};

export function readConfig(files: Files, file: string): EvalConfig {
  const root = readJsonObject(files, file, 'config');
  const [misfit] = table(SHAPES)(root);
  if (!misfit) return configIn(dirname(file), root.value as Partial<EvalConfig>);
  const { node } = misfit;
  if (misfit.kind === 'bad-value') throw inputErrorAt(node, `${code(node.name)} must be ${misfit.expected}`);
  const advice = misfit.meant ? `did you mean ${code(misfit.meant)}?` : `it has ${Object.keys(SHAPES).join(', ')}`;
  throw inputErrorAt(node, `the config has no key ${code(node.name)}; ${advice}`);
}

/** The defaults under what was written, with paths made absolute. */
export function configIn(folder: string, written: Partial<EvalConfig> = {}): EvalConfig {
  const config = { ...DEFAULTS, ...written };
  return {
    ...config,
    agentSourceDir: resolve(folder, config.agentSourceDir),
    fixturesDir: resolve(folder, config.fixturesDir),
    schemasFile: resolve(folder, config.schemasFile),
    casesFile: resolve(folder, config.casesFile),
  };
}
