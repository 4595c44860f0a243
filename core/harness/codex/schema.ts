import { isJsonObject } from '../../model/json';
import { MODES } from '../../model/machine';
import { words } from '../../model/words';
import {
  anyTable,
  anything,
  flag,
  keysOf,
  listOfShape,
  type Misfit,
  oneOf,
  type Shape,
  satisfying,
  table,
  tableOf,
  text,
  texts,
  wholeNumber,
} from '../shapes';
import { HOOK_EVENTS } from './release';

/** The keys that decide what the agent may do, each with the table that it belongs in ('' for the top level). */
export const SAFETY_KEYS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    '': `sandbox_mode approval_policy approvals_reviewer default_permissions web_search notify permissions hooks
      sandbox_workspace_write shell_environment_policy`,
    sandbox_workspace_write: 'network_access writable_roots exclude_slash_tmp exclude_tmpdir_env_var',
    shell_environment_policy: 'inherit ignore_default_excludes exclude include_only filters',
    'permissions.<name>': 'extends filesystem network',
    'permissions.<name>.network': 'domains',
    'mcp_servers.<name>': 'disabled_tools enabled_tools default_tools_approval_mode',
    'projects."<path>"': 'trust_level',
    agents: 'max_threads max_concurrent_threads_per_session',
  }).flatMap(([home, names]) => words(names).map((name) => [name, home] as const)),
);

const STRAYS = words('sandbox_mode approval_policy approvals_reviewer default_permissions web_search notify');

/** A table whose own keys do not concern us. A top-level key written below its header lands in it unread. */
const unexamined: Shape = (node) =>
  isJsonObject(node.value)
    ? STRAYS.map((key) => node.get(key))
        .filter((stray) => stray.exists)
        .map((stray): Misfit => ({ kind: 'unknown-key', node: stray, meant: undefined }))
    : anyTable(node);

export function tableOr(asTable: Shape, otherwise: Shape): Shape {
  return (node) => (isJsonObject(node.value) ? asTable(node) : otherwise(node));
}

/** Checks the keys given and lets the others be. */
export function including(keys: Readonly<Record<string, Shape>>, required: readonly string[] = []): Shape {
  return (node) => table(keys, required)(node).filter(({ kind }) => kind === 'bad-value');
}

const HANDLER_FIELDS = {
  type: oneOf('command', 'mcp_tool', 'prompt', 'agent'),
  timeout: wholeNumber(0),
  async: flag,
  onFailure: oneOf('continue', 'block'),
  additionalContextLimit: wholeNumber(0),
  ...keysOf('command statusMessage commandWindows command_windows server tool', text),
  input: anyTable,
  prompt: anything,
};
export const HANDLER_KEYS = Object.keys(HANDLER_FIELDS);

const handler: Shape = (node) => {
  const type = node.get('type').string;
  if (type === 'prompt' || type === 'agent') return [];
  return including(
    HANDLER_FIELDS,
    type === 'command' ? ['command'] : type === 'mcp_tool' ? ['server', 'tool'] : ['type'],
  )(node);
};

const hookGroups = listOfShape(including({ matcher: text, hooks: listOfShape(handler) }));

const EVENTS = keysOf(HOOK_EVENTS.join(' '), hookGroups);

export const hookEvents: Shape = tableOr(
  including({
    ...EVENTS,
    state: tableOf(including({ enabled: flag, trusted_hash: text })),
  }),
  satisfying(
    'a table of events: `[[hooks.PreToolUse]]` with a `matcher`, then `[[hooks.PreToolUse.hooks]]` with `type` and ' +
      '`command`. A hooks.json beside this file is read without being named',
    isJsonObject,
  ),
);

export const HOOKS_FILE: Shape = table({
  description: text,
  hooks: tableOr(including(EVENTS), satisfying('an object of events, such as { "PreToolUse": [...] }', isJsonObject)),
});

const GRANULAR_KEYS = keysOf('sandbox_approval rules mcp_elicitations skill_approval request_permissions', flag);

const approvalPolicy = tableOr(
  (node) =>
    node.get('reject').exists
      ? table({ reject: table(GRANULAR_KEYS) })(node)
      : table({ granular: table(GRANULAR_KEYS, words('sandbox_approval rules mcp_elicitations')) }, ['granular'])(node),
  satisfying('"on-request", "never" or a `granular` table', (value) =>
    words('on-request never on-failure untrusted').some((policy) => policy === value),
  ),
);

const access = oneOf('read', 'write', 'deny', 'none');
const domains = tableOf(oneOf('allow', 'deny', 'none'));

const profile = table({
  description: text,
  extends: text,
  workspace_roots: tableOf(flag),
  credentials: anything,
  filesystem: tableOf((node) =>
    node.path.at(-1) === 'glob_scan_max_depth' ? wholeNumber(1)(node) : tableOr(tableOf(access), access)(node),
  ),
  network: table({
    enabled: flag,
    domains,
    ...keysOf(
      `proxy_url enable_socks5 socks_url enable_socks5_udp allow_upstream_proxy dangerously_allow_non_loopback_proxy
      dangerously_allow_all_unix_sockets mode unix_sockets allow_local_binding mitm transparent_tcp`,
      anything,
    ),
  }),
});

const besideFilters = satisfying('left out where `filters` is set. Move its names there', () => false);

const environmentPolicy: Shape = (node) =>
  table({
    inherit: oneOf('all', 'core', 'none'),
    ...keysOf('ignore_default_excludes experimental_use_profile', flag),
    ...keysOf('exclude include_only', node.get('filters').exists ? besideFilters : texts),
    filters: tableOf(oneOf('include', 'exclude')),
    set: tableOf(text),
  })(node);

const mcpApproval = oneOf('auto', 'prompt', 'writes', 'approve');

const mcpServer = table({
  ...keysOf('command url cwd bearer_token_env_var', text),
  ...keysOf('args enabled_tools disabled_tools', texts),
  ...keysOf('enabled required', flag),
  ...keysOf('env http_headers env_http_headers', tableOf(text)),
  default_tools_approval_mode: mcpApproval,
  tools: tableOf(including({ approval_mode: mcpApproval })),
  ...keysOf(
    `env_vars startup_timeout_sec startup_timeout_ms tool_timeout_sec scopes oauth oauth_resource auth name
    supports_parallel_tool_calls environment_id startup_readiness tool_input_schema_max_bytes omit_tools_from
    http_headers_helper`,
    anything,
  ),
});

const AGENT_LIMITS: Readonly<Record<string, Shape>> = {
  ...keysOf('max_threads max_concurrent_threads_per_session job_max_runtime_seconds', wholeNumber(1)),
  max_depth: satisfying('a whole number', Number.isInteger),
  ...keysOf('enabled interrupt_message', flag),
  ...keysOf('default_subagent_model default_subagent_reasoning_effort', text),
};

const role = tableOr(
  table({
    ...keysOf('description config_file', text),
    nickname_candidates: texts,
    // Reported with the role, where we know what the session itself may do.
    ...keysOf('approval_policy sandbox_mode', anything),
  }),
  satisfying("a role's table, as `[agents]` has no such setting", isJsonObject),
);

const agents = tableOf((node) => {
  const name = String(node.path.at(-1));
  return ((Object.hasOwn(AGENT_LIMITS, name) && AGENT_LIMITS[name]) || role)(node);
});

const features = tableOf((node) => {
  const name = String(node.path.at(-1));
  if (name === 'network_proxy') return tableOr(including({ enabled: flag, domains }), flag)(node);
  return /^(hooks|codex_hooks|multi_agent|web_search.*)$/.test(name) ? flag(node) : tableOr(anything, flag)(node);
});

/** `config.toml` as Codex 0.177.3 reads it, and the values of older releases that `outdated.ts` reports. */
export const CONFIG_KEYS: Readonly<Record<string, Shape>> = {
  sandbox_mode: oneOf(...MODES.codex),
  approval_policy: approvalPolicy,
  approvals_reviewer: oneOf('user', 'auto_review', 'guardian_subagent'),
  web_search: oneOf('disabled', 'cached', 'indexed', 'live'),
  sandbox_workspace_write: table({
    writable_roots: texts,
    ...keysOf('network_access exclude_slash_tmp exclude_tmpdir_env_var', flag),
  }),
  shell_environment_policy: environmentPolicy,
  permissions: tableOf(tableOr(profile, satisfying('a profile, written `[permissions.<name>]`', isJsonObject))),
  projects: tableOf(table({ trust_level: oneOf('trusted', 'untrusted') })),
  history: table({ persistence: oneOf('save-all', 'none'), max_bytes: wholeNumber(0) }),
  mcp_servers: tableOf(mcpServer),
  hooks: hookEvents,
  agents,
  features,
  ...keysOf('notify project_doc_fallback_filenames project_root_markers', texts),
  ...keysOf('model_providers plugins marketplaces', tableOf(unexamined)),
  ...keysOf('profiles tools apps desktop', anyTable),
  ...keysOf(
    `tui notice otel analytics feedback windows memories skills auto_review audio realtime tool_suggest
    ghost_snapshot`,
    unexamined,
  ),
  ...keysOf(
    `default_permissions profile model review_model model_provider model_reasoning_effort plan_mode_reasoning_effort
    model_reasoning_summary model_verbosity personality service_tier instructions developer_instructions
    model_instructions_file model_catalog_json compact_prompt file_opener openai_base_url chatgpt_base_url oss_provider
    forced_login_method cli_auth_credentials_store mcp_oauth_credentials_store mcp_oauth_callback_url sqlite_home
    log_dir model_auto_compact_token_limit_scope apps_mcp_product_sku`,
    text,
  ),
  ...keysOf(
    `allow_login_shell hide_agent_reasoning show_raw_agent_reasoning
    check_for_update_on_startup disable_paste_burst suppress_unstable_features_warning include_apps_instructions
    include_permissions_instructions include_collaboration_mode_instructions include_environment_context`,
    flag,
  ),
  ...keysOf(
    `model_context_window model_auto_compact_token_limit project_doc_max_bytes tool_output_token_limit
    background_terminal_max_timeout mcp_oauth_callback_port`,
    wholeNumber(0),
  ),
  ...keysOf(
    `forced_chatgpt_workspace_id browser_use computer_use mcp_optional_startup_grace_ms goals daybreak responses
    orchestrator js_repl_node_path js_repl_node_module_dirs code_mode allow_symlinked_codex_home rollout_trace cloud
    model_post_turn_compact_threshold_percent thread_unload_delay_secs responses_api_metadata
    include_environment_context_time mcp_enterprise_managed_auth`,
    anything,
  ),
};

export const CONFIG: Shape = table(CONFIG_KEYS);
