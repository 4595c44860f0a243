import type { Snippet } from '../../model/report';

export const SANDBOX_SNIPPET: Snippet = {
  file: 'config.toml',
  text: 'sandbox_mode = "workspace-write"\napprovals_reviewer = "user"\n',
};

export const OFFLINE_SANDBOX_SNIPPET: Snippet = {
  file: 'config.toml',
  text: `${SANDBOX_SNIPPET.text}\n[sandbox_workspace_write]\nnetwork_access = false\n`,
};
