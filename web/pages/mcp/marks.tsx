import type { ReactElement, ReactNode } from 'react';
import { RISK_NAMES, type RiskKind, type ServerState } from '../../../core/model/mcp';
import type { McpSeverity, McpVerdict } from '../../../core/model/mcp-report';
import type { Look } from '../../ui/looks';
import { Tag } from '../../ui/marks';

export const VERDICT_LOOKS: Readonly<Record<McpVerdict, Look>> = {
  pass: { label: 'Pass', icon: 'passed', tone: 'good' },
  'no fault found': { label: 'No fault found', icon: 'info', tone: 'info' },
  warn: { label: 'Warn', icon: 'caution', tone: 'warn' },
  fail: { label: 'Fail', icon: 'failed', tone: 'bad' },
  unknown: { label: 'Not judged', icon: 'question', tone: 'unsure' },
};

export const SEVERITY_LOOKS: Readonly<Record<McpSeverity, Look>> = {
  critical: { label: 'Critical', icon: 'failed', tone: 'bad' },
  warning: { label: 'Warning', icon: 'caution', tone: 'warn' },
  info: { label: 'Note', icon: 'info', tone: 'info' },
};

const STATE_NAMES: Readonly<Record<Exclude<ServerState, 'enabled'>, string>> = {
  pending: 'Awaits approval',
  disabled: 'Switched off',
  shadowed: 'Overridden',
  blocked: 'Blocked',
  invalid: 'Invalid',
};

/** A server that simply starts needs no word. */
export function StateTag({ state }: { state: ServerState | null }): ReactNode {
  return state !== 'enabled' && <Tag>{state ? STATE_NAMES[state] : 'In no harness'}</Tag>;
}

export function RiskTags({ risks }: { risks: readonly RiskKind[] }): ReactElement[] {
  return risks.map((kind) => (
    <Tag key={kind} tone="bad">
      {RISK_NAMES[kind]}
    </Tag>
  ));
}
