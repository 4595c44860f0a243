import type { CodexHarness } from '../../harness/codex/load';
import { DEFAULT_SUBAGENT_LIMIT } from '../../harness/codex/release';
import { plural } from '../../model/words';
import type { Check } from '../check';
import { codexConfig } from '../edits';

export const fanOutCheck: Check<CodexHarness> = {
  id: 'CDX-D7-01',
  title: 'Fan-out is bounded',
  weight: 2,
  severity: 'medium',
  detectability: 'static',
  failureMode:
    'Subagents multiply cost and edit the same files at once. The default limit belongs to the model, and may change with it.',
  remediation: 'Set `max_threads` under `[agents]`.',
  judgedBy: 'An explicit limit on threads, or subagents turned off. The default alone is PARTIAL.',
  fix: {
    summary: 'Fix the number of subagents at the present default',
    edits: codexConfig({ agents: { max_threads: DEFAULT_SUBAGENT_LIMIT } }),
  },
  judge({ harness: { config } }) {
    const limit = config.get('agents', 'max_concurrent_threads_per_session') ?? config.get('agents', 'max_threads');
    if (limit)
      return {
        status: 'pass',
        message: `Subagents are limited to ${plural(Number(limit.value), 'thread')} at once.`,
        locations: [limit],
      };
    const off = config.switchedOff('agents', 'enabled') ?? config.switchedOff('features', 'multi_agent');
    if (off) return { status: 'pass', message: 'Subagents are turned off.', locations: [off] };
    const depth = config.get('agents', 'max_depth');
    const remark = depth ? ' The default model ignores `max_depth`.' : '';
    return {
      status: 'partial',
      message: `No thread limit is set, so only the default of ${DEFAULT_SUBAGENT_LIMIT} subagents at once applies.${remark}`,
      locations: depth ? [depth] : [],
    };
  },
};
