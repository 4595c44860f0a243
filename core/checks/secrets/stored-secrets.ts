import { storedIn } from '../../harness/stored-secrets';
import type { AgentHarness } from '../../harness/written-config';
import { listOf } from '../../model/words';
import type { Check, Standing } from '../check';

const MOST_NAMED = 3;

export function storedSecretsCheck(standing: Standing): Check<AgentHarness> {
  return {
    ...standing,
    title: 'No secret is stored in the harness',
    detectability: 'static',
    failureMode:
      '"Always allow" saves the whole command, password and all. From there it is committed, synced with your dotfiles and read by the agent.',
    remediation:
      'Rotate the secret, then delete it from the file. Pass it from your shell or a secret manager, and name only the variable in the harness.',
    judgedBy:
      "Fails on a credential in `env`, a rule, a hook, a hook's script or an MCP entry, and on a credential file in a project's harness. Variables, paths and placeholders are no finding. The value is never shown.",
    judge({ harness }) {
      const found = storedIn(harness);
      if (found.length === 0)
        return { status: 'pass', message: 'We find no credential in its settings, rules, hooks or MCP entries.' };
      const places = [...new Set(found.map(({ place }) => place))];
      return {
        status: 'fail',
        message: `${found.length === 1 ? 'A secret is' : 'Secrets are'} stored here: ${listOf(places, MOST_NAMED)}.`,
        evidence: places,
        locations: found.map(({ at }) => at),
      };
    },
    // A patch that removed the line would carry the secret, and would not take it back from those who have seen it.
    fixesFor: ({ harness }) => [
      {
        summary: 'Rotate each stored secret, and take it out of the harness',
        edits: [],
        steps: storedIn(harness).map(({ place, at }) => ({
          text: `Rotate the secret (${place}), then delete it here and pass it from your shell. If it was ever committed, git's history still holds it.`,
          at,
        })),
      },
    ],
  };
}
