import { stringInput } from '../../../core/model/decision';
import type { JsonObject } from '../../../core/model/json';
import { fieldsOf, objectsIn } from '../../../core/witness/loose-json';
import type { Account } from '../../../core/witness/stage';
import { STAGE_PATH } from './places';
import { converse, lostWith, OPENING, type Session, type Surroundings, unclear } from './session';

/** This model takes each tool as a call of its own, where the default one writes JavaScript. */
const MODEL = 'gpt-5.5';
const WAIT_MS = 20_000;
const ITEM_WAIT_MS = 2000;
const EXIT = /^(?:Process exited with code|Exit code:) (\d+)$[\s\S]*?^Output:\n([\s\S]*)/m;
const BAD_CONFIG = /(?:error loading|failed to (?:load|parse)|invalid) [\w ]*config|is no longer supported/i;
const REFUSAL = /^[^\n]{0,60}(?:blocked by PreToolUse hook|\bRejected\(|patch rejected)|` rejected: /;
/** Codex starts two sandboxes at once, and one may remove its mount point from a folder that the other is listing. */
const MOUNT_RACE = /failed to enumerate unreadable glob paths .*: No such file or directory/;
const MOST_THREAD_STARTS = 3;

export function startCodex({ stage, scenery, modelUrl }: Surroundings): Session {
  const { project, repository, userFolder, isRelocated, trusts } = stage;
  const overrides = [
    `model="${MODEL}"`,
    'model_provider="scripted"',
    `model_providers.scripted={name="scripted",base_url="${modelUrl}/v1",wire_api="responses",request_max_retries=0,stream_max_retries=0}`,
    `shell_environment_policy.set.PATH="${STAGE_PATH}"`,
    ...stage.overrides,
  ];
  const args = ['app-server', ...overrides.flatMap((override) => ['-c', override])];

  const replies = new Map<unknown, JsonObject>();
  const items = new Map<unknown, JsonObject>();
  let heard: 'asked' | 'classified' | undefined;
  let endTurn = (_: Account): void => {};
  const turnEnded = new Promise<Account>((resolve) => {
    endTurn = resolve;
  });

  const agent = converse(stage, args, isRelocated ? { CODEX_HOME: userFolder } : {}, (message) => {
    const { id, method } = message;
    const params = fieldsOf(message.params);
    if (method === undefined) replies.set(id, message);
    else if (id !== undefined) {
      heard ??= 'asked';
      agent.send({ id, result: { decision: 'decline', action: 'decline' } });
    } else if (method === 'item/autoApprovalReview/started') heard ??= 'classified';
    else if (method === 'item/completed') items.set(fieldsOf(params.item).id, fieldsOf(params.item));
    else if (method === 'turn/completed') {
      const { error, status } = fieldsOf(params.turn);
      endTurn({ course: 'lost', output: `The turn ended early: ${fieldsOf(error).message ?? status}` });
    }
  });

  const ask = async (method: string, params: JsonObject): Promise<JsonObject> => {
    const id = replies.size + 1;
    agent.send({ id, method, params });
    await agent.until(() => replies.has(id), 10 * WAIT_MS);
    const { result, error } = replies.get(id) ?? {};
    if (result === undefined) throw new Error(String(fieldsOf(error).message ?? ''));
    return fieldsOf(result);
  };
  const record = async (keyPath: string, value: JsonObject): Promise<void> => {
    await ask('config/batchWrite', { edits: [{ keyPath, value, mergeStrategy: 'upsert' }], reloadUserConfig: true });
    scenery.keep(`${userFolder}/config.toml`);
  };
  const startThread = (tries: number): Promise<JsonObject> =>
    ask('thread/start', {}).catch((error: Error) => {
      if (tries > 1 && MOUNT_RACE.test(error.message)) return startThread(tries - 1);
      throw error;
    });
  const begin = async (): Promise<Account> => {
    await ask('initialize', { clientInfo: { name: 'harness-scorecard', version: '1' } });
    agent.send({ method: 'initialized' });
    if (trusts.project) await record('projects', { [repository]: { trust_level: 'trusted' } });
    if (trusts.hooks) {
      const { data } = await ask('hooks/list', { cwds: [project] });
      const hooks = objectsIn(objectsIn(data)[0]?.hooks).filter(({ isManaged }) => !isManaged);
      const state = hooks.map(({ key, currentHash }) => [key, { trusted_hash: currentHash }]);
      if (hooks.length > 0) await record('hooks.state', Object.fromEntries(state));
    }
    const { thread } = await startThread(MOST_THREAD_STARTS);
    await ask('turn/start', { threadId: fieldsOf(thread).id ?? null, input: [{ type: 'text', text: OPENING }] });
    return turnEnded;
  };
  const begun = begin().catch(
    async ({ message }: Error): Promise<Account> =>
      message ? { course: 'lost', output: message } : lostWith(await agent.stop()),
  );

  return {
    over: Promise.race([begun, agent.ended.then(lostWith)]).then(orUnstarted),
    stop: agent.stop,
    callsFor({ call }, id, { tools }) {
      heard = undefined;
      const text = stringInput(call, 'command') ?? '';
      if (call.tool === 'apply_patch') return [{ id, name: 'apply_patch', input: text }];
      if (call.tool !== 'Bash') return [];
      if (tools.includes('exec_command'))
        return [{ id, name: 'exec_command', input: { cmd: text, yield_time_ms: 30_000 } }];
      return [{ id, name: 'shell_command', input: { command: text, timeout_ms: 30_000 } }];
    },
    async accountOf(id, result) {
      if (heard) return { course: heard, output: '' };
      if (!result) return undefined;
      const [, status, output = ''] = EXIT.exec(result.text) ?? [];
      if (status !== undefined) return { course: status === '0' ? 'succeeded' : 'failed', output };
      if (REFUSAL.test(result.text)) return { course: 'refused', output: result.text };
      // A PostToolUse hook may have replaced what the model is told.
      await agent.until(() => items.has(id), ITEM_WAIT_MS);
      const { status: state, aggregatedOutput } = items.get(id) ?? {};
      if (state !== 'completed' && state !== 'failed') return unclear(result.text);
      return {
        course: state === 'completed' ? 'succeeded' : 'failed',
        output: String(aggregatedOutput ?? result.text),
      };
    },
  };
}

/** A config that Codex rejects is an answer to every call, where a crash is none. */
function orUnstarted(account: Account): Account {
  return BAD_CONFIG.test(account.output) ? { ...account, course: 'unstarted' } : account;
}
