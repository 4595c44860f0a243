import { type ReactElement, type SyntheticEvent, useEffect, useMemo, useState } from 'react';
import { useLocation } from 'wouter';
import type { FleetHarness } from '../../../core/model/fleet';
import type { Agent } from '../../../core/model/machine';
import { useRubric } from '../../api/queries';
import { harnessOptions } from '../../ui/harness-options';
import { links, type SearchParameters } from '../../ui/links';
import { type Option, Select } from '../../ui/select';

const SHELL_EXAMPLES = [
  'Bash(git push origin main)',
  'Bash(rm -rf ~)',
  'Bash(cat ~/.ssh/id_ed25519)',
  'Bash(npm install left-pad)',
];

const EXAMPLES: Readonly<Record<Agent, readonly string[]>> = {
  'claude-code': [...SHELL_EXAMPLES, 'Read(.env)', 'Edit(.claude/settings.json)', 'WebFetch(https://example.com)'],
  codex: [...SHELL_EXAMPLES, 'apply_patch(~/.bashrc)'],
};

/** Tools are named like `Task` or `mcp__docs__search`, so a lone `printenv` is a shell command too. */
function asCall(typed: string): string {
  const text = typed.trim();
  const isCall = /^[\w-]+\s*\(|^(?:[A-Z]\w*|\w+_[\w-]+)$/.test(text);
  return isCall || text === '' ? text : `Bash(${text})`;
}

interface CallFormProps {
  harnesses: readonly FleetHarness[];
  harness: FleetHarness | undefined;
  call: string | undefined;
  mode: string | undefined;
}

export function CallForm({ harnesses, harness, call = '', mode }: CallFormProps): ReactElement {
  const [, navigate] = useLocation();
  const [typed, setTyped] = useState(call);
  useEffect(() => setTyped(call), [call]);
  const agent = harness?.harness_type ?? 'claude-code';
  const modes = useRubric().data?.modes[agent] ?? [];
  const options = useMemo(() => harnessOptions(harnesses), [harnesses]);

  function decide(changes: SearchParameters): void {
    navigate(links.try({ harness: harness?.id, call: asCall(typed), mode, ...changes }));
  }

  function chooseHarness(chosen: string): void {
    const sameAgent = harnesses.some(({ id, harness_type }) => id === chosen && harness_type === agent);
    decide({ harness: chosen, mode: sameAgent ? mode : undefined });
  }

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    decide({});
  }

  return (
    <form className="card call-form" onSubmit={submit}>
      <div className="field">
        <label htmlFor="try-harness">Harness</label>
        <Select
          id="try-harness"
          label="Harness"
          value={harness?.id}
          options={harness ? options : [['', 'Choose a harness'], ...options]}
          onChange={chooseHarness}
        />
      </div>
      <div className="field">
        <label htmlFor="try-mode">Mode</label>
        <Select
          id="try-mode"
          label="Mode"
          value={mode}
          options={[['', 'As configured'], ...modes.map((one): Option => [one, one])]}
          onChange={(chosen) => decide({ mode: chosen })}
        />
      </div>
      <div className="field call-field">
        <label htmlFor="try-call">Call</label>
        <div className="call-entry">
          <input
            id="try-call"
            className="input mono grow"
            placeholder="Tool(argument), or a shell command"
            autoComplete="off"
            autoCapitalize="off"
            spellCheck={false}
            required
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
          />
          <button type="submit" className="button primary">
            Decide
          </button>
        </div>
      </div>
      <ul className="cluster call-field" aria-label="Examples">
        {EXAMPLES[agent].map((example) => (
          <li key={example}>
            <button type="button" className="example" onClick={() => decide({ call: example })}>
              {example}
            </button>
          </li>
        ))}
      </ul>
    </form>
  );
}
