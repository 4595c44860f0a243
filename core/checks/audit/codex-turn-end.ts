import type { CodexHarness } from '../../harness/codex/load';
import { openOccasions } from '../../harness/hooks/occasions';
import type { Check } from '../check';
import { logging } from '../kit';

export const turnEndCheck: Check<CodexHarness> = {
  id: 'CDX-D10-02',
  title: 'The end of a turn is observable',
  weight: 1,
  severity: 'low',
  detectability: 'partial',
  failureMode: 'A run that nobody watches ends, well or badly, and nothing outside the terminal hears of it.',
  remediation:
    'Set `notify` in ~/.codex/config.toml to a program, as a list of words. Codex runs it after each turn with one JSON argument.',
  judgedBy: 'A `notify` program that can start. A live Stop hook alone is PARTIAL.',
  fix: logging('Log the end of each turn', 'Stop'),
  judge({ harness: { helpers, hooks, site } }) {
    const notifier = helpers.find(({ event }) => event === 'notify');
    const fault = notifier && hooks.launchFault(notifier);
    if (notifier && !fault)
      return { status: 'pass', message: '`notify` runs a program after each turn.', locations: [notifier.at] };
    const lack = fault
      ? 'The `notify` program cannot start'
      : site.loadsUserLayer
        ? '`notify` is not set'
        : "Only a user's own config can set `notify`";
    const [stop] = openOccasions('Stop', []).flatMap((occasion) => hooks.liveOn(occasion));
    if (stop)
      return {
        status: 'partial',
        message: `${lack}, but a Stop hook sees the end of each turn.`,
        locations: [stop.at],
      };
    return {
      status: 'fail',
      message: `${lack}, and no Stop hook sees the end of a turn.`,
      locations: notifier ? [notifier.at] : [],
    };
  },
};
