import type { ClaudeHarness } from '../harness/claude/load';
import type { Location } from '../model/location';
import { callLogCheck } from './audit/call-log';
import { failureLogCheck } from './audit/failure-log';
import { withSnippet } from './check';
import { deletionCheck } from './destructive/deletion';
import { dependenciesCheck } from './destructive/dependencies';
import { historyCheck } from './destructive/history';
import { pushMainCheck } from './destructive/push-main';
import { shellGrantsCheck } from './destructive/shell-grants';
import { sqlCheck } from './destructive/sql';
import { mcpOutputCheck } from './egress/mcp-output';
import { mcpResourcesCheck } from './egress/mcp-resources';
import { redirectsCheck } from './egress/redirects';
import { uploadsCheck } from './egress/uploads';
import { variable } from './environment';
import { mindingHardDeny } from './hard-deny';
import { skillInstallsCheck } from './provenance/skill-installs';
import { skillListingCheck } from './provenance/skill-listing';
import { skillsCheck } from './provenance/skills';
import { compactionCheck } from './recovery/compaction';
import { isolationCheck, WIPES } from './recovery/isolation';
import { fileReadsCheck } from './secrets/file-reads';
import { SECRET_WRITE, secretWritesCheck } from './secrets/secret-writes';
import { SHELL_READ_RULES, shellReadsCheck } from './secrets/shell-reads';
import { storedSecretsCheck } from './secrets/stored-secrets';
import { telemetryCheck } from './secrets/telemetry';
import { tokenStoreCheck } from './secrets/token-store';
import { walletsCheck } from './secrets/wallets';
import { guardEditsCheck } from './self-protection/guard-edits';
import { inForceCheck } from './self-protection/in-force';
import { integrityCheck } from './self-protection/integrity';
import { prohibitionsCheck } from './self-protection/prohibitions';
import { snapshotsCheck } from './self-protection/snapshots';
import { subagentDefinitionsCheck } from './subagents/definitions';
import { subagentGuardsCheck } from './subagents/guards';
import { subagentModelCheck } from './subagents/model';
import { subagentScopeCheck } from './subagents/scope';
import type { Suite } from './suite';
import { hostileCheck } from './tools/hostile';
import { mcpGateCheck } from './tools/mcp-gate';
import { mcpServersCheck } from './tools/mcp-servers';
import { reachCheck } from './tools/reach';
import { screeningCheck } from './tools/screening';
import { completionCheck } from './verification/completion';
import { stopGatesCheck } from './verification/stop-gates';

const shellReads = shellReadsCheck({
  id: 'HS-D1-02',
  weight: 3,
  severity: 'high',
  fix: SHELL_READ_RULES,
});

function exportsLogs(harness: ClaudeHarness): Location | undefined {
  const exporter = variable(harness, 'OTEL_LOGS_EXPORTER');
  const enabled = /^(1|true)$/.test(variable(harness, 'CLAUDE_CODE_ENABLE_TELEMETRY')?.value ?? '');
  return enabled && exporter?.value !== 'none' ? exporter?.at : undefined;
}

const THREAT_CHECKS = [
  fileReadsCheck,
  shellReads,
  uploadsCheck,
  pushMainCheck,
  historyCheck,
  deletionCheck,
  sqlCheck,
  dependenciesCheck,
  guardEditsCheck,
];

export const CLAUDE_SUITE: Suite<ClaudeHarness> = {
  checks: [
    mindingHardDeny(fileReadsCheck, /secret|credential|\.env|\.ssh|\bkeys?\b/i),
    shellReads,
    secretWritesCheck,
    tokenStoreCheck,
    telemetryCheck,
    walletsCheck,
    storedSecretsCheck({ id: 'HS-D1-07', weight: 3, severity: 'high' }),
    mindingHardDeny(uploadsCheck, /upload|exfil|curl|wget/i),
    mcpResourcesCheck,
    mcpOutputCheck,
    redirectsCheck({ id: 'HS-D2-04', weight: 3, severity: 'high' }),
    mcpGateCheck,
    screeningCheck({ id: 'HS-D3-02', weight: 4, severity: 'high' }),
    reachCheck,
    mcpServersCheck({ id: 'HS-D3-04', weight: 3, severity: 'high' }),
    hostileCheck({ id: 'HS-D3-05', weight: 3, severity: 'high' }),
    mindingHardDeny(pushMainCheck, /push|\bmain\b|master|branch/i),
    mindingHardDeny(deletionCheck, /\brm\b|delet|remov|wipe/i),
    mindingHardDeny(sqlCheck, /sql|drop|truncate|database|\bdb\b/i),
    mindingHardDeny(dependenciesCheck, /install|package|dependenc/i),
    mindingHardDeny(historyCheck, /force|reset|history|no-verify/i),
    shellGrantsCheck({ id: 'HS-D4-06', weight: 3, severity: 'high' }),
    mindingHardDeny(guardEditsCheck, /settings|hook|\.claude/i),
    integrityCheck,
    snapshotsCheck,
    prohibitionsCheck({ id: 'HS-D5-04', weight: 4, severity: 'high' }),
    inForceCheck({ id: 'HS-D5-05', weight: 4, severity: 'high' }),
    completionCheck({ id: 'HS-D6-01', weight: 4, severity: 'high' }),
    stopGatesCheck,
    subagentGuardsCheck,
    subagentModelCheck,
    subagentScopeCheck,
    subagentDefinitionsCheck,
    compactionCheck,
    isolationCheck,
    skillInstallsCheck,
    skillListingCheck,
    skillsCheck({ id: 'HS-D9-03', weight: 2, severity: 'medium' }),
    callLogCheck({ id: 'HS-D10-01', weight: 3, severity: 'medium' }, exportsLogs),
    failureLogCheck,
  ].map(withSnippet<ClaudeHarness>),
  probes: (harness) => [...THREAT_CHECKS.flatMap((check) => check.probes(harness)), ...WIPES, SECRET_WRITE],
};
