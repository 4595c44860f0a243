import { isJsonArray, isJsonObject } from '../../model/json';
import { MODES } from '../../model/machine';
import { wordSet } from '../../model/words';
import {
  anyList,
  anyTable,
  anything,
  flag,
  keysOf,
  listOfShape,
  numeric,
  oneOf,
  type Shape,
  satisfying,
  table,
  tableOf,
  text,
  texts,
  wholeNumber,
} from '../shapes';
import { openTable, port } from './loose-shapes';
import { PLUGIN_KEYS } from './plugin-schema';
import { SANDBOX_SHAPE } from './sandbox-schema';

const COMMAND_KEYS = { type: oneOf('command'), command: text };

function fraction(expected: string, fits: (value: number) => boolean): Shape {
  return satisfying(expected, (value) => typeof value === 'number' && value <= 1 && fits(value));
}

const credit = openTable({ ...keysOf('commit pr', text), sessionUrl: flag });

export const PERMISSION_KEYS: Readonly<Record<string, Shape>> = {
  ...keysOf('allow ask deny', anyList),
  defaultMode: oneOf(...MODES['claude-code'], 'manual'),
  ...keysOf('disableBypassPermissionsMode disableAutoMode', oneOf('disable')),
  ...keysOf(
    `blockReadsOutsideWorkingDirectories blockFileToolReadsOutsideWorkingDirectories blockWritesOutsideWorkingDirectories
    denyInsteadOfPrompting webFetchAllowRulesSkipAsk`,
    flag,
  ),
  additionalDirectories: texts,
  ...keysOf('blockReadsExemptPaths workingDirectoriesAsGiven workingDirectoriesExclude', anything),
};

/** A bad value under a typed key costs the whole file. `anything` marks keys that the agent forgives. */
export const SETTINGS_KEYS: Readonly<Record<string, Shape>> = {
  permissions: table(PERMISSION_KEYS),
  sandbox: SANDBOX_SHAPE,
  autoMode: table({ ...keysOf('allow soft_deny hard_deny environment', texts), classifyAllShell: flag }),
  env: anyTable,
  ...PLUGIN_KEYS,
  statusLine: table({ ...COMMAND_KEYS, padding: numeric, refreshInterval: anything, hideVimModeIndicator: flag }, [
    'type',
    'command',
  ]),
  fileSuggestion: openTable(COMMAND_KEYS, ['type', 'command']),
  attribution: (node) =>
    (isJsonObject(node.value) ? credit : satisfying('true, false or an object', (value) => typeof value === 'boolean'))(
      node,
    ),
  ...keysOf('cleanupPeriodDays skillListingMaxDescChars totalTokensReminderBudget', wholeNumber(1)),
  desktopSessionCleanupPeriodDays: wholeNumber(0),
  skillListingBudgetFraction: fraction('a number above 0 and up to 1', (value) => value > 0),
  feedbackSurveyRate: fraction('a number from 0 to 1', (value) => value >= 0),
  disableAutoMode: oneOf('disable'),
  disableDeepLinkRegistration: satisfying('"disable"', (value) => value === 'disable' || typeof value === 'boolean'),
  autoUpdatesChannel: oneOf('latest', 'stable', 'rc'),
  workflowSizeGuideline: oneOf('unrestricted', 'small', 'medium', 'large'),
  defaultShell: oneOf('bash', 'powershell'),
  ...keysOf('parentSettingsBehavior managedSourcesBehavior', oneOf('first-wins', 'merge')),
  feedbackDrafts: oneOf('notify', 'quiet', 'off'),
  tui: oneOf('default', 'fullscreen'),
  daemonColdStart: oneOf('transient', 'ask'),
  defaultView: oneOf('chat', 'transcript'),
  worktree: openTable({ ...keysOf('symlinkDirectories sparsePaths', texts), baseRef: oneOf('fresh', 'head') }),
  spinnerVerbs: openTable({ mode: oneOf('append', 'replace'), verbs: texts }, ['mode', 'verbs']),
  sshConfigs: listOfShape(
    openTable({ ...keysOf('id name sshHost sshIdentityFile startDirectory', text), sshPort: port }, [
      'id',
      'name',
      'sshHost',
    ]),
  ),
  modelOverrides: tableOf(text),
  skillOverrides: tableOf(oneOf('on', 'name-only', 'user-invocable-only', 'off')),
  remote: openTable({ defaultEnvironmentId: text }),
  voice: openTable({ ...keysOf('enabled autoSubmit', flag), mode: oneOf('hold', 'tap') }),
  ...keysOf('breakReminder quietHours', openTable({ enabled: flag })),
  remoteTools: openTable({ allowUnattendedServing: flag }),
  totalTokensReminder: oneOf('off', 'infinite', 'fixed', 'countdown', 'padded-countdown'),
  ...keysOf('forceLoginOrgUUID allowedAdminConsoleOrgUUIDs', (node) => (isJsonArray(node.value) ? texts : text)(node)),
  ...keysOf(
    `$schema apiKeyHelper customHeadersHelper proxyAuthHelper awsCredentialExport awsAuthRefresh gcpAuthRefresh
    processWrapper attributionProject model prUrlTemplate otelHeadersHelper outputStyle language advisorModel agent
    minimumVersion requiredMinimumVersion requiredMaximumVersion downloadsMirrorUrl plansDirectory timeZone
    autoMemoryDirectory claudeMd pluginTrustMessage timeFormat modelCatalogUrl modelCatalogPublicKey`,
    text,
  ),
  ...keysOf(
    `availableModels enabledMcpjsonServers disabledMcpjsonServers companyAnnouncements claudeMdExcludes
    allowedHttpHookUrls httpHookAllowedEnvVars fallbackModel pluginSuggestionMarketplaces`,
    texts,
  ),
  ...keysOf(
    `respectGitignore syncClaudeAiSkills syncClaudeAiPlugins wslInheritsWindowsSettings includeCoAuthoredBy
    includeGitInstructions enforceAvailableModels enableAllProjectMcpServers disableClaudeAiConnectors
    disableBundledSkills disableAllHooks disableReplyCheck disableAgentView disableRemoteControl disableWorkflows
    disableArtifact enableArtifact enableWorkflows workflowKeywordTriggerEnabled disableSkillShellExecution
    disableWindowsBashCommandSplit bashEditDiffEnabled respondToBashCommands allowManagedHooksOnly
    allowManagedPermissionRulesOnly allowManagedMcpServersOnly allowAllClaudeAiMcps allowClaudeInChromeWithManagedMcp
    disableCommandPluginSources disableSideloadFlags allowNestedModelAccessUnderForceLogin forceRemoteSettingsRefresh
    skipWebFetchPreflight spinnerTipsEnabled syntaxHighlightingDisabled terminalTitleFromRename alwaysThinkingEnabled
    fastMode fastModePerSessionOptIn promptSuggestionEnabled emojiCompletionEnabled showClearContextOnPlanAccept
    channelsEnabled prefersReducedMotion autoMemoryEnabled autoDreamEnabled showThinkingSummaries
    skipDangerousModePermissionPrompt verbose autoCompactEnabled precomputeCompactionEnabled idleCompaction
    switchModelsOnFlag autoContinueAtUsageLimit autoScrollEnabled wheelScrollAccelerationEnabled
    fileCheckpointingEnabled showTurnDuration showMessageTimestamps terminalProgressBarEnabled todoFeatureEnabled
    remoteControlAtStartup isolatePeerMachines autoUploadSessions inputNeededNotifEnabled agentPushNotifEnabled
    skipAutoPermissionPrompt useAutoModeDuringPlan voiceEnabled skipWorkflowUsageWarning
    totalTokensReminderAfterUserTurn awaySummaryEnabled doneMeansMerged keepAwakeWhileWorking sessionTitleUpdatesEnabled
    disableMcpEvents disableDirectMcpSkills disableLocalMcpServers responseComparisonEnabled`,
    flag,
  ),
  ...keysOf(
    `subagentStatusLine hooks policyHelper attributionProjectPolicy availableModelsMatch deniedModels modelPicker
    modelPricing managedMcpServers allowedMcpServers deniedMcpServers bashOutputMaxChars taskOutputMaxChars
    desktopMcpServersListScope strictPluginOnlyCustomization footerLinksRegexes prependPlugins appendPlugins
    pluginRedirects forceLoginMethod
    forceLoginGatewayUrl gatewayInternalNetworks inferenceIdpOidc allowedProviders viewMode
    feedbackSurveyState spinnerTipsOverride maxProseWidth spellcheck promptCacheTtl subagentPromptCacheTtl effortLevel
    lockedEffortLevel maxEffortLevel modelSettings ultracode autoCompactWindow askUserQuestionTimeout dialogExpiry
    sshHostCommands theme editorMode keybindingFlavor vimInsertModeRemaps preferredNotifChannel teammateMode
    crossSessionInbound`,
    anything,
  ),
};

/** Under these, `null` is no bad value. */
export const NULLABLE_KEYS = wordSet(`
  allowManagedHooksOnly allowManagedMcpServersOnly allowManagedPermissionRulesOnly autoContinueAtUsageLimit
  autoUploadSessions channelsEnabled disableAgentView disableArtifact disableAutoMode disableBundledSkills
  disableClaudeAiConnectors disableCommandPluginSources disableDeepLinkRegistration disableDirectMcpSkills
  disableLocalMcpServers disableMcpEvents disableRemoteControl disableSideloadFlags disableSkillShellExecution
  disableWindowsBashCommandSplit disableWorkflows enableAllProjectMcpServers enableArtifact enableWorkflows
  enforceAvailableModels fastModePerSessionOptIn feedbackDrafts fileCheckpointingEnabled isolatePeerMachines
  remoteControlAtStartup responseComparisonEnabled skipAutoPermissionPrompt skipDangerousModePermissionPrompt
  skipWebFetchPreflight skipWorkflowUsageWarning syncClaudeAiPlugins syncClaudeAiSkills useAutoModeDuringPlan`);

export const SETTINGS_SHAPE: Shape = table(SETTINGS_KEYS);
