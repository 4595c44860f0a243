import { explainAll } from '../../core/explain';
import type { ChecksByAgent } from '../../core/grade/fleet';

export function checksByAgent(): ChecksByAgent {
  return { 'claude-code': explainAll('claude-code'), codex: explainAll('codex') };
}
