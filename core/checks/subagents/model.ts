import type { ClaudeHarness } from '../../harness/claude/load';
import { code } from '../../model/words';
import type { Check } from '../check';
import { removing } from '../edits';
import { variable } from '../environment';

export const subagentModelCheck: Check<ClaudeHarness> = {
  id: 'HS-D7-02',
  title: 'No subagent model is pinned by the environment',
  weight: 2,
  severity: 'low',
  detectability: 'static',
  failureMode:
    'One variable quietly picks the model of every subagent that names none, so a review may run on a weaker model than you think.',
  remediation: "Remove `CLAUDE_CODE_SUBAGENT_MODEL` from `env`, and set `model` in each subagent's own header.",
  judgedBy: '`CLAUDE_CODE_SUBAGENT_MODEL` is not set in `env`.',
  fixesFor: ({ harness: { settings } }) => [
    {
      summary: 'Remove `CLAUDE_CODE_SUBAGENT_MODEL`',
      cost: "Subagents that name no model use the session's, which may cost more.",
      edits: settings.all('env.CLAUDE_CODE_SUBAGENT_MODEL').map(({ node }) => removing(node)),
    },
  ],
  judge({ harness }) {
    const pinned = variable(harness, 'CLAUDE_CODE_SUBAGENT_MODEL');
    if (!pinned) return { status: 'pass', message: '`CLAUDE_CODE_SUBAGENT_MODEL` is not set.' };
    return {
      status: 'fail',
      message: `Every subagent that names no model runs on ${code(pinned.value)}.`,
      locations: [pinned.at],
    };
  },
};
