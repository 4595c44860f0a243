import type { Agent } from '../model/machine';
import { CLAUDE_LAYOUT } from './claude/layout';
import { CODEX_LAYOUT } from './codex/layout';
import type { Layout } from './layout';

export const LAYOUTS: Readonly<Record<Agent, Layout>> = { 'claude-code': CLAUDE_LAYOUT, codex: CODEX_LAYOUT };
