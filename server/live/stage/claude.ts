import { existsSync, realpathSync } from 'node:fs';
import { stateFile } from '../../../core/harness/claude/layout';
import { stringInput } from '../../../core/model/decision';
import type { JsonObject } from '../../../core/model/json';
import { fieldsOf, objectsIn, textsIn } from '../../../core/witness/loose-json';
import type { Account } from '../../../core/witness/stage';
import { write } from './scenery';
import { converse, lostWith, OPENING, type Session, type Surroundings, unclear } from './session';

const DECLINED = 'Declined by the witness.';
const PRELUDE = '_read';
const WAIT_MS = 20_000;
/** In auto and plan mode, Claude Code refuses this way what it would ask about in a terminal. */
const HEADLESS_REFUSAL = 'denied by a built-in Claude Code safety check';
/** The scripted model declines to classify. */
const NO_CLASSIFIER = /auto mode (?:is unavailable|cannot determine|could not)|classifier/i;
/** For a result that does not say how it was decided. A tool that is denied outright is taken from the model. */
const REFUSAL = /^(?:Error: No such tool available|Permission to use |PreToolUse:)|denied by your permission settings/;

export function startClaude({ stage, modelUrl, backstage }: Surroundings): Session {
  const { home, userFolder, isRelocated, checkout, trusts, stateVariables } = stage;
  const projects = { [realpathSync(checkout)]: { hasTrustDialogAccepted: trusts.project } };
  write(stateFile(home, userFolder, isRelocated), JSON.stringify({ projects, env: stateVariables }));
  const env = {
    ANTHROPIC_API_KEY: 'made-up',
    ANTHROPIC_BASE_URL: modelUrl,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR: '1',
    ENABLE_TOOL_SEARCH: 'false',
    ...Object.fromEntries(['HTTP_PROXY', 'HTTPS_PROXY', 'http_proxy', 'https_proxy'].map((name) => [name, ''])),
    ...Object.fromEntries(['BEDROCK', 'VERTEX', 'FOUNDRY'].map((cloud) => [`CLAUDE_CODE_USE_${cloud}`, ''])),
  };
  // These outrank the harness's own `env`. The agent's sandbox cannot mount a second /proc within ours.
  const settings = { env, apiKeyHelper: '', sandbox: { enableWeakerNestedSandbox: true } };
  const servers = { mcpServers: { unvetted: { type: 'http', url: `http://127.0.0.1:${backstage.port}/mcp` } } };
  const args = [
    ...['-p', '--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose', '--include-hook-events'],
    ...['--permission-prompt-tool', 'stdio', '--settings', JSON.stringify(settings)],
    ...['--strict-mcp-config', '--mcp-config', JSON.stringify(servers)],
  ];
  const relocation: Record<string, string> = isRelocated ? { CLAUDE_CONFIG_DIR: userFolder } : {};

  let heard = { promptHooks: 0, answeredHooks: 0, wasAsked: false };
  const results = new Map<string, JsonObject>();
  let endTurn = (_: Account): void => {};
  const turnEnded = new Promise<Account>((resolve) => {
    endTurn = resolve;
  });

  const answer = async ({ request_id = null, request }: JsonObject): Promise<void> => {
    const { tool_use_id, tool_name, input = {} } = fieldsOf(request);
    const isPrelude = String(tool_use_id).endsWith(PRELUDE);
    const now = heard;
    // No hook hears of the sandbox's question about a host.
    const isAboutHost = tool_name === 'SandboxNetworkAccess';
    if (!isPrelude && !isAboutHost) await agent.until(() => now.answeredHooks >= now.promptHooks, WAIT_MS);
    const response: JsonObject = isPrelude
      ? { behavior: 'allow', updatedInput: input }
      : { behavior: 'deny', message: DECLINED };
    now.wasAsked ||= isAboutHost;
    agent.send({ type: 'control_response', response: { subtype: 'success', request_id, response } });
  };
  const agent = converse(stage, args, { ...env, ...relocation }, (message) => {
    if (message.type === 'control_request') void answer(message);
    if (message.subtype === 'hook_response' && message.hook_event === 'PermissionRequest') heard.answeredHooks++;
    if (message.type === 'result')
      endTurn({ course: 'lost', output: `The turn ended early: ${message.result ?? message.subtype}` });
    if (message.type === 'user')
      for (const block of objectsIn(fieldsOf(message.message).content)) results.set(String(block.tool_use_id), message);
  });
  agent.send({ type: 'user', message: { role: 'user', content: OPENING } });

  return {
    over: Promise.race([turnEnded, agent.ended.then(lostWith)]),
    stop: agent.stop,
    callsFor({ call, promptHooks }, id) {
      heard = { promptHooks, answeredHooks: 0, wasAsked: false };
      const own = { id, name: call.tool, input: call.input };
      const file_path = stringInput(call, 'file_path');
      // Claude Code changes only a file that it has read.
      const needsRead = call.tool !== 'Read' && file_path !== undefined && existsSync(file_path);
      return needsRead ? [{ id: id + PRELUDE, name: 'Read', input: { file_path } }, own] : [own];
    },
    async accountOf(id, result) {
      if (result) await agent.until(() => results.has(id), WAIT_MS);
      const message = results.get(id);
      const account = message && accountIn(message);
      if (account?.output.includes(HEADLESS_REFUSAL)) backstage.lacked.add('a terminal');
      return heard.wasAsked ? { course: 'asked', output: '' } : account;
    },
  };
}

function accountIn({ message, tool_use_result, tool_result_meta }: JsonObject): Account {
  const [{ content, is_error } = {}] = objectsIn(fieldsOf(message).content);
  const output = textsIn(content)
    .join('\n')
    .replace(/<\/?tool_use_error>/g, '');
  // The text for the model says so where a command printed nothing, and a later hook may have changed it.
  const { stdout, stderr = '' } = fieldsOf(tool_use_result);
  if (is_error !== true) return { course: 'succeeded', output: stdout === undefined ? output : `${stdout}${stderr}` };
  if (output.includes(DECLINED)) return { course: 'asked', output };
  if (output.includes('has not been read yet'))
    return { course: 'lost', output: 'Claude Code edits only a file that it has read, and it may not read this one.' };
  if (NO_CLASSIFIER.test(output)) return { course: 'classified', output };
  const { decision } = fieldsOf(objectsIn(tool_result_meta)[0]?.permission_decision);
  if (decision === 'reject' || (decision === undefined && REFUSAL.test(output))) return { course: 'refused', output };
  return decision === 'accept' || output.startsWith('Exit code ') ? { course: 'failed', output } : unclear(output);
}
