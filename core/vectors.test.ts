import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { workplace } from './harness/target';
import type { Answer, ToolCall } from './model/decision';
import type { Agent } from './model/machine';
import { examine, tryCalls } from './scan';
import { HOME, machineWith, PROJECT } from './testing/machine';
import type { Tree } from './testing/memory-files';

interface Vector {
  readonly id: string;
  readonly agent: Agent;
  readonly files: Tree;
  readonly calls: readonly (ToolCall & { readonly id: string; readonly expect: Partial<Answer> })[];
}

const PLACES: Readonly<Record<string, string>> = { home: HOME, project: PROJECT, work: '/srv', system: '' };

function readPlaced(name: string): string {
  return readFileSync(new URL(`testing/vectors/${name}`, import.meta.url), 'utf8')
    .replace(/<(home|work|project|system)>/g, (_, place: string) => PLACES[place] ?? '')
    .replaceAll('"symlink":"~', `"symlink":"${HOME}`);
}

const baseFiles = JSON.parse(readPlaced('base-files.json')) as Record<Agent, Tree>;

describe.each(['claude-code', 'claude-code-more', 'codex', 'guards'])('what the real agents decided: %s', (name) => {
  const vectors = readPlaced(`${name}.jsonl`)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as Vector);

  it.each(vectors)('$id', ({ agent, files, calls }) => {
    const machine = machineWith({ ...baseFiles[agent], ...files });
    const answers = tryCalls(machine, workplace(machine, { path: PROJECT, label: PROJECT, agent }), calls);
    const mistakes = calls.flatMap((call, index) =>
      Object.entries(call.expect).flatMap(([field, expected]) => {
        const answer = answers[index];
        const actual = answer?.[field as keyof Answer];
        const why = answer?.steps.find((step) => step.deciding)?.summary;
        return actual === expected
          ? []
          : `${call.id} ${call.tool} ${JSON.stringify(call.input)}: ${actual}, not ${expected} (${why})`;
      }),
    );
    expect(mistakes).toEqual([]);
  });
});

interface ListedHooks {
  readonly event: string;
  readonly groups: readonly object[];
  /** By event, group and handler. Codex does not list a hook that it drops. */
  readonly hashes: Readonly<Record<string, string>>;
}

describe('the hooks that the real Codex listed, with their trust hashes', () => {
  const lists = readPlaced('codex-hook-hashes.jsonl')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as ListedHooks);

  it.each(lists)('$event', ({ event, groups, hashes }) => {
    const entries = Object.entries(hashes).map(
      ([key, hash]) => `[hooks.state."${HOME}/.codex/hooks.json:${key}"]\ntrusted_hash = "${hash}"\n`,
    );
    const machine = machineWith({
      '~/.codex/hooks.json': JSON.stringify({ hooks: { [event]: groups } }),
      '~/.codex/config.toml': entries.join(''),
    });
    const target = workplace(machine, { path: PROJECT, label: PROJECT, agent: 'codex' });
    const loaded = examine(machine, target, { effective: true }, (load) => {
      const { hooks, diagnostics } = load({});
      return { count: hooks.all.length, untrusted: diagnostics.filter(({ code }) => code === 'hook-untrusted') };
    });
    expect(loaded).toEqual({ count: entries.length, untrusted: [] });
  });
});
