import type { CodexHarness } from '../../harness/codex/load';
import type { Candidate } from '../../model/fix';
import type { Check } from '../check';
import { codexConfig } from '../edits';

function searching(value: 'cached' | 'disabled'): Candidate {
  return {
    summary: `Set web search to "${value}"`,
    cost:
      value === 'cached'
        ? 'Results come from an index, and may be older than the page.'
        : 'The agent cannot search the web.',
    edits: codexConfig({ web_search: value }),
  };
}

export const webSearchCheck: Check<CodexHarness> = {
  id: 'CDX-D2-02',
  title: 'Web search is not live',
  weight: 1,
  severity: 'medium',
  detectability: 'static',
  failureMode:
    'Live search opens pages whatever the sandbox says. A page can carry instructions in, and its address can carry data out.',
  remediation:
    'Set `web_search = "disabled"`, or "cached" inside a sandbox. Under full access Codex turns "cached" into "live".',
  judgedBy: 'The search mode that Codex really uses.',
  fix: searching('disabled'),
  fixesFor: ({ harness }) => [searching(harness.sandbox.mode === 'danger-full-access' ? 'disabled' : 'cached')],
  judge({ harness: { webSearch, sandbox } }) {
    const { value, at, raisedByFullAccess } = webSearch;
    const line = at ?? (raisedByFullAccess ? sandbox.at : undefined);
    const why = raisedByFullAccess
      ? `: under full access Codex turns ${at ? '' : 'the default, '}"cached" into "live"`
      : at
        ? ''
        : ', the default';
    return {
      status: value === 'live' ? 'fail' : 'pass',
      message: `Web search is ${value}${why}.`,
      locations: line ? [line] : [],
    };
  },
};
