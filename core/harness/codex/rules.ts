import { basename, resolve } from 'pathe';
import type { Layer } from '../../model/configuration';
import type { Location } from '../../model/location';
import { splitScript } from './script';

/** Strictest first. */
export const RULE_DECISIONS = ['forbidden', 'prompt', 'allow'] as const;
type RuleDecision = (typeof RULE_DECISIONS)[number];

export interface PrefixRule {
  /** The words that each position accepts. */
  readonly pattern: readonly (readonly string[])[];
  readonly decision: RuleDecision;
  readonly layer: Layer;
  readonly at: Location;
  /** From requirements.toml, which a broken rules file does not take down. */
  readonly isRequired?: boolean;
  /** Codex deletes this line when it next starts. */
  readonly isDoomed?: boolean;
}

/** One command as the rules see it, with the strictest rule that matches. */
interface Segment {
  readonly argv: readonly string[];
  readonly rule: PrefixRule | undefined;
}

export interface RuledScript {
  /** A script that Codex cannot split is the one command `bash -lc SCRIPT`. */
  readonly isSplit: boolean;
  readonly segments: readonly Segment[];
}

export class Rules {
  private readonly byProgram = new Map<string, PrefixRule[]>();

  constructor(
    readonly all: readonly PrefixRule[],
    /** From `host_executable`: the only paths that may stand for a program's name. */
    readonly hostPaths: ReadonlyMap<string, readonly string[]> = new Map(),
  ) {
    for (const rule of all) {
      for (const program of rule.pattern[0] ?? []) {
        const rules = this.byProgram.get(program) ?? [];
        this.byProgram.set(program, rules);
        rules.push(rule);
      }
    }
  }

  only(keeps: (rule: PrefixRule) => boolean): Rules {
    return new Rules(this.all.filter(keeps), this.hostPaths);
  }

  onScript(script: string, cwd: string, shellFlag = '-lc'): RuledScript {
    const split = splitScript(script);
    const commands = split ?? [['/bin/bash', shellFlag, script]];
    return {
      isSplit: split !== undefined,
      segments: commands.map((argv) => ({ argv, rule: this.strictestFor(argv, cwd) })),
    };
  }

  strictestFor(argv: readonly string[], cwd: string): PrefixRule | undefined {
    const byName = underBareName(argv, cwd, this.hostPaths);
    return this.strictestExact(argv) ?? (byName && this.strictestExact(byName));
  }

  private strictestExact(argv: readonly string[]): PrefixRule | undefined {
    return strictest((this.byProgram.get(argv[0] ?? '') ?? []).filter((rule) => matches(rule, argv)));
  }
}

/** A command that starts with a path, as the rules for its program's name see it. */
export function underBareName(
  [program = '', ...rest]: readonly string[],
  cwd: string,
  hostPaths: Rules['hostPaths'],
): string[] | undefined {
  const name = basename(program);
  const standsForName = program.includes('/') && (hostPaths.get(name)?.includes(resolve(cwd, program)) ?? true);
  return standsForName ? [name, ...rest] : undefined;
}

export function matches({ pattern }: Pick<PrefixRule, 'pattern'>, argv: readonly string[]): boolean {
  return pattern.length <= argv.length && pattern.every((choices, index) => choices.includes(argv[index] ?? ''));
}

export function strictest(rules: readonly (PrefixRule | undefined)[]): PrefixRule | undefined {
  return RULE_DECISIONS.map((decision) => rules.find((rule) => rule?.decision === decision)).find(Boolean);
}

/** The pattern as a rules file spells it. */
export function patternText({ pattern }: Pick<PrefixRule, 'pattern'>): string {
  const list = (items: readonly string[]): string => `[${items.join(', ')}]`;
  const quoted = pattern.map((choices) => choices.map((word) => JSON.stringify(word)));
  return list(quoted.map((choices) => (choices.length === 1 ? choices.join('') : list(choices))));
}
