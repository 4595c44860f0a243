import { isJsonArray, isJsonObject } from '../../model/json';
import { code, words } from '../../model/words';
import type { ConfigNode } from '../../syntax/config-node';
import type { Loader } from '../loader';
import {
  anyList,
  anyTable,
  flag,
  keysOf,
  listOfShape,
  numeric,
  oneOf,
  type Shape,
  satisfying,
  tableOf,
  text,
  texts,
} from '../shapes';
import type { Config } from './config';
import { RELEASE } from './release';
import { including, tableOr } from './schema';
import { describeBadValue, isSuperseded } from './validate';

const BUILT_IN_PROVIDERS = words('openai ollama lmstudio');
const ONLY_FOR_COMMAND = words('args env env_vars cwd');
const ONLY_FOR_URL = words('url bearer_token_env_var http_headers env_http_headers');

/** Settings that guard nothing. What they accept changes from release to release. */
const PREFERENCES: Shape = including({
  model_reasoning_summary: oneOf('auto', 'concise', 'detailed', 'none'),
  model_reasoning_effort: satisfying('a level, such as "medium"', (value) => value !== ''),
  model_verbosity: oneOf('low', 'medium', 'high'),
  personality: oneOf('none', 'friendly', 'pragmatic'),
  file_opener: oneOf('vscode', 'vscode-insiders', 'windsurf', 'cursor', 'none'),
  forced_login_method: oneOf('chatgpt', 'api'),
  cli_auth_credentials_store: oneOf('file', 'keyring', 'auto', 'ephemeral'),
  mcp_oauth_credentials_store: oneOf('auto', 'file', 'keyring', 'disabled'),
  experimental_use_unified_exec_tool: flag,
  tools: including({ web_search: tableOr(anyTable, flag) }),
  tui: including({
    notifications: (node) => (isJsonArray(node.value) ? texts(node) : flag(node)),
    alternate_screen: oneOf('auto', 'always', 'never'),
    animations: flag,
    status_line: texts,
    theme: text,
  }),
  otel: including({
    exporter: satisfying(
      '"none", "statsig" or a table, such as `{ otlp-http = { endpoint = "...", protocol = "binary" } }`',
      (value) => value === 'none' || value === 'statsig' || isJsonObject(value),
    ),
    log_user_prompt: flag,
  }),
  ...keysOf('analytics feedback', including({ enabled: flag })),
  ...keysOf('plugins apps', tableOf(including({ enabled: flag }))),
  windows: including({ sandbox: oneOf('elevated', 'unelevated', 'mxc') }),
  memories: including({ use_memories: flag }),
  notice: including({ hide_full_access_warning: flag }),
  skills: including({ config: listOfShape(including({ enabled: flag }, ['enabled'])) }),
  mcp_servers: tableOf(including({ ...keysOf('startup_timeout_sec tool_timeout_sec', numeric), env_vars: anyList })),
  // "chat" is reported as outdated.
  model_providers: tableOf(
    including({ name: text, wire_api: satisfying('"responses"', (api) => api === 'responses' || api === 'chat') }, [
      'name',
    ]),
  ),
  profiles: tableOf(anyTable),
});

/** These stop Codex, but say nothing about its guards, and another release may take them. So the harness is graded. */
export function reportRejectedPreferences(loader: Loader, config: Config): void {
  if (loader.diagnostics.some(({ code }) => code === 'config-fatal')) return;
  const reject = (problem: string, at: ConfigNode): void =>
    loader.fault('value-outdated', `${RELEASE} does not start: ${problem}. The harness is graded as if it did.`, at);
  for (const misfit of config.layers.flatMap(({ root }) => PREFERENCES(root)))
    if (misfit.kind === 'bad-value' && !isSuperseded(misfit.node, config))
      reject(describeBadValue(misfit), misfit.node);
  for (const [name, node] of config.entries('model_providers'))
    if (BUILT_IN_PROVIDERS.includes(name)) reject(`the provider "${name}" is built in. Give yours another name`, node);
  for (const [name] of config.entries('mcp_servers')) {
    const isLocal = config.get('mcp_servers', name, 'command') !== undefined;
    if (!isLocal && !config.get('mcp_servers', name, 'url')) continue;
    for (const [key, node] of config.entries('mcp_servers', name)) {
      if (key === 'bearer_token') reject('it takes no `bearer_token`. Name a variable in `bearer_token_env_var`', node);
      else if ((isLocal ? ONLY_FOR_URL : ONLY_FOR_COMMAND).includes(key))
        reject(`a server with a ${isLocal ? '`command`' : '`url`'} takes no ${code(key)}. Remove it`, node);
    }
  }
}
