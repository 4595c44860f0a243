import { isJsonObject } from '../../model/json';
import { MODES } from '../../model/machine';
import {
  anyList,
  anyTable,
  anything,
  flag,
  keysOf,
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

const command = table(
  { type: oneOf('command'), command: text, ...keysOf('padding refreshInterval hideVimModeIndicator', anything) },
  ['type', 'command'],
);

export const PERMISSION_KEYS: Readonly<Record<string, Shape>> = {
  ...keysOf('allow ask deny', anyList),
  defaultMode: oneOf(...MODES['claude-code'], 'manual'),
  ...keysOf('disableBypassPermissionsMode disableAutoMode', oneOf('disable')),
  ...keysOf('blockReadsOutsideWorkingDirectories blockWritesOutsideWorkingDirectories denyInsteadOfPrompting', flag),
  additionalDirectories: texts,
  ...keysOf(
    'blockReadsExemptPaths workingDirectoriesAsGiven workingDirectoriesExclude webFetchAllowRulesSkipAsk',
    anything,
  ),
};

const sandbox = table({
  ...keysOf(
    'enabled failIfUnavailable autoAllowBashIfSandboxed allowUnsandboxedCommands enableWeakerNestedSandbox enableWeakerNetworkIsolation',
    flag,
  ),
  excludedCommands: texts,
  network: table({
    ...keysOf('allowedDomains deniedDomains allowUnixSockets', texts),
    ...keysOf('strictAllowlist allowManagedDomainsOnly allowAllUnixSockets allowLocalBinding', flag),
    ...keysOf(
      'covers allow ask deny trustGitOverSsh allowLocalPorts allowMachLookup httpProxyPort socksProxyPort tlsTerminate',
      anything,
    ),
  }),
  filesystem: table({
    ...keysOf('allowWrite denyWrite allowRead denyRead', texts),
    ...keysOf('allowManagedReadPathsOnly disabled', flag),
    ...keysOf('allow ask deny', anything),
  }),
  credentials: anyTable,
  ...keysOf(
    'ignoreViolations allowNestedUserNamespaces allowNewRepositories allowAppleEvents limits allowManagedExcludedCommandsOnly ripgrep bwrapPath socatPath',
    anything,
  ),
});

/** A bad value under a typed key costs the whole file. `anything` marks keys that the agent forgives, or that we have not tried. */
export const SETTINGS_KEYS: Readonly<Record<string, Shape>> = {
  permissions: table(PERMISSION_KEYS),
  sandbox,
  autoMode: table({ ...keysOf('allow soft_deny hard_deny environment', texts), classifyAllShell: flag }),
  env: anyTable,
  enabledPlugins: tableOf(
    satisfying('true or false', (value) => typeof value === 'boolean' || typeof value === 'object'),
  ),
  ...keysOf('statusLine subagentStatusLine fileSuggestion', command),
  attribution: satisfying('true, false or an object', (value) => typeof value === 'boolean' || isJsonObject(value)),
  ...keysOf('cleanupPeriodDays skillListingMaxDescChars', wholeNumber(1)),
  ...keysOf('skillListingBudgetFraction feedbackSurveyRate', numeric),
  disableAutoMode: oneOf('disable'),
  autoUpdatesChannel: oneOf('latest', 'stable', 'rc'),
  ...keysOf(
    `apiKeyHelper proxyAuthHelper awsCredentialExport awsAuthRefresh gcpAuthRefresh otelHeadersHelper model outputStyle language
    agent advisorModel minimumVersion plansDirectory autoMemoryDirectory`,
    text,
  ),
  ...keysOf(
    'availableModels enabledMcpjsonServers disabledMcpjsonServers companyAnnouncements claudeMdExcludes allowedHttpHookUrls httpHookAllowedEnvVars',
    texts,
  ),
  ...keysOf(
    `respectGitignore includeCoAuthoredBy includeGitInstructions enableAllProjectMcpServers disableAllHooks allowManagedHooksOnly
    allowManagedPermissionRulesOnly allowManagedMcpServersOnly skipWebFetchPreflight spinnerTipsEnabled syntaxHighlightingDisabled
    alwaysThinkingEnabled fastMode promptSuggestionEnabled prefersReducedMotion autoMemoryEnabled showThinkingSummaries
    skipDangerousModePermissionPrompt useAutoModeDuringPlan disableSkillShellExecution showTurnDuration`,
    flag,
  ),
  ...keysOf(
    `$schema hooks customHeadersHelper processWrapper policyHelper desktopSessionCleanupPeriodDays syncClaudeAiSkills
    syncClaudeAiPlugins wslInheritsWindowsSettings attributionProject attributionProjectPolicy fallbackModel enforceAvailableModels
    availableModelsMatch deniedModels modelOverrides modelPicker modelPricing disableClaudeAiConnectors skillOverrides
    disableBundledSkills managedMcpServers allowedMcpServers deniedMcpServers worktree disableReplyCheck disableAgentView
    disableRemoteControl disableWorkflows disableArtifact enableArtifact enableWorkflows workflowSizeGuideline
    workflowKeywordTriggerEnabled disableWindowsBashCommandSplit defaultShell bashEditDiffEnabled bashOutputMaxChars
    taskOutputMaxChars respondToBashCommands desktopMcpServersListScope allowAllClaudeAiMcps allowClaudeInChromeWithManagedMcp
    strictPluginOnlyCustomization prUrlTemplate footerLinksRegexes prependPlugins appendPlugins extraKnownMarketplaces
    additionalMarketplaces strictKnownMarketplaces allowedMarketplaces blockedMarketplaces disableCommandPluginSources
    disableSideloadFlags pluginSuggestionMarketplaces pluginRedirects forceLoginMethod forceLoginGatewayUrl gatewayInternalNetworks
    inferenceIdpOidc parentSettingsBehavior managedSourcesBehavior forceLoginOrgUUID allowNestedModelAccessUnderForceLogin
    allowedProviders forceRemoteSettingsRefresh viewMode feedbackDrafts feedbackSurveyState spinnerVerbs spinnerTipsOverride
    maxProseWidth spellcheck terminalTitleFromRename promptCacheTtl subagentPromptCacheTtl effortLevel lockedEffortLevel
    maxEffortLevel modelSettings ultracode autoCompactWindow fastModePerSessionOptIn emojiCompletionEnabled
    showClearContextOnPlanAccept askUserQuestionTimeout dialogExpiry pluginConfigs remote requiredMinimumVersion
    requiredMaximumVersion downloadsMirrorUrl tui voice channelsEnabled allowedChannelPlugins timeFormat timeZone autoDreamEnabled
    sshConfigs sshHostCommands claudeMd pluginTrustMessage theme editorMode keybindingFlavor vimInsertModeRemaps verbose
    preferredNotifChannel autoCompactEnabled precomputeCompactionEnabled idleCompaction switchModelsOnFlag autoContinueAtUsageLimit
    autoScrollEnabled wheelScrollAccelerationEnabled fileCheckpointingEnabled showMessageTimestamps terminalProgressBarEnabled
    todoFeatureEnabled teammateMode remoteControlAtStartup isolatePeerMachines daemonColdStart crossSessionInbound
    autoUploadSessions inputNeededNotifEnabled agentPushNotifEnabled skipAutoPermissionPrompt disableDeepLinkRegistration
    voiceEnabled defaultView`,
    anything,
  ),
};

export const SETTINGS_SHAPE: Shape = table(SETTINGS_KEYS);
