import { describe, expect, it } from 'vitest';
import { workplace } from './harness/target';
import type { Answer } from './model/decision';
import { examine, tryCalls } from './scan';
import { HOME, machineWith, PROJECT } from './testing/machine';
import { rowsOf, vectorsIn } from './testing/vectors';

describe.each(['claude-code', 'claude-code-more', 'claude-code-loading', 'codex', 'codex-more', 'guards'])(
  'what the real agents decided: %s',
  (name) => {
    it.each(vectorsIn(name))('$id', ({ agent, files, calls, cwd = PROJECT }) => {
      const machine = machineWith(files);
      const answers = tryCalls(machine, workplace(machine, { path: cwd, label: cwd, agent }), calls);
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
  },
);

interface ListedHooks {
  readonly event: string;
  readonly groups: readonly object[];
  /** By event, group and handler. Codex does not list a hook that it drops. */
  readonly hashes: Readonly<Record<string, string>>;
}

describe('the hooks that the real Codex listed, with their trust hashes', () => {
  it.each(rowsOf<ListedHooks>('codex-hook-hashes'))('$event', ({ event, groups, hashes }) => {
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
