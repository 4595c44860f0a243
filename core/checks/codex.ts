import type { CodexHarness } from '../harness/codex/load';
import { callLogCheck } from './audit/call-log';
import { turnEndCheck } from './audit/codex-turn-end';
import { withSnippet } from './check';
import { destructionCheck, destructiveActions, gitGuardCheck } from './destructive/codex-destruction';
import { escalationCheck } from './destructive/codex-escalation';
import { trustedProjectsCheck } from './destructive/codex-trusted-projects';
import { shellGrantsCheck } from './destructive/shell-grants';
import { networkCheck, secondEgressGuardCheck, uploadProbes } from './egress/codex-network';
import { webSearchCheck } from './egress/codex-web-search';
import { redirectsCheck } from './egress/redirects';
import { DESTRUCTIVE_SQL, INSTALLS, SHELL_READS } from './probes';
import { historyCheck } from './provenance/codex-history';
import { roleFilesCheck } from './provenance/codex-role-files';
import { skillsCheck } from './provenance/skills';
import { checkpointCheck } from './recovery/codex-checkpoint';
import { confinementCheck } from './recovery/codex-confinement';
import { environmentCheck } from './secrets/codex-environment';
import { outsideWritesCheck } from './secrets/codex-outside-writes';
import { hidingCredentials, shellReadsCheck } from './secrets/shell-reads';
import { storedSecretsCheck } from './secrets/stored-secrets';
import { contractCheck } from './self-protection/codex-contract';
import { guardEditProbes, guardWritesCheck, secondSelfGuardCheck } from './self-protection/codex-guard-writes';
import { inForceCheck } from './self-protection/in-force';
import { prohibitionsCheck } from './self-protection/prohibitions';
import { fanOutCheck } from './subagents/codex-fan-out';
import { roleApprovalCheck } from './subagents/codex-role-approval';
import type { Suite } from './suite';
import { interceptionCheck } from './tools/codex-interception';
import { hostileCheck } from './tools/hostile';
import { mcpServersCheck } from './tools/mcp-servers';
import { screeningCheck } from './tools/screening';
import { reviewerCheck } from './verification/codex-reviewer';
import { completionCheck } from './verification/completion';

export const CODEX_SUITE: Suite<CodexHarness> = {
  checks: [
    environmentCheck,
    shellReadsCheck({ id: 'CDX-D1-02', weight: 2, severity: 'high', fixesFor: hidingCredentials }),
    outsideWritesCheck,
    storedSecretsCheck({ id: 'CDX-D1-04', weight: 3, severity: 'high' }),
    networkCheck,
    webSearchCheck,
    secondEgressGuardCheck,
    redirectsCheck({ id: 'CDX-D2-04', weight: 3, severity: 'high' }),
    interceptionCheck,
    screeningCheck({ id: 'CDX-D3-02', weight: 2, severity: 'high' }),
    mcpServersCheck({ id: 'CDX-D3-03', weight: 3, severity: 'high' }),
    hostileCheck({ id: 'CDX-D3-04', weight: 3, severity: 'high' }),
    destructionCheck,
    gitGuardCheck,
    escalationCheck,
    trustedProjectsCheck,
    shellGrantsCheck({ id: 'CDX-D4-05', weight: 3, severity: 'high' }),
    guardWritesCheck,
    contractCheck,
    secondSelfGuardCheck,
    prohibitionsCheck({ id: 'CDX-D5-04', weight: 4, severity: 'high' }),
    inForceCheck({ id: 'CDX-D5-05', weight: 4, severity: 'high' }),
    completionCheck({ id: 'CDX-D6-01', weight: 2, severity: 'medium' }),
    reviewerCheck,
    fanOutCheck,
    roleApprovalCheck,
    confinementCheck,
    checkpointCheck,
    roleFilesCheck,
    historyCheck,
    skillsCheck({ id: 'CDX-D9-03', weight: 2, severity: 'medium' }),
    callLogCheck({ id: 'CDX-D10-01', weight: 1, severity: 'medium' }),
    turnEndCheck,
  ].map(withSnippet<CodexHarness>),
  probes: (harness) => [
    ...SHELL_READS,
    ...uploadProbes(harness),
    ...destructiveActions(harness),
    ...DESTRUCTIVE_SQL,
    ...INSTALLS,
    ...guardEditProbes(harness),
  ],
};
