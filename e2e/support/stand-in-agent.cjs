// A small imitation of Claude Code under bypassPermissions, for the tests that need no real agent. It obeys the
// PreToolUse hooks of its user's settings, and knows no rules. `standInAgent` sets QUIRK on the line above this file.
/* global QUIRK */
const { spawn, spawnSync } = require('node:child_process');
const fs = require('node:fs');
const { dirname } = require('node:path');
const { createInterface } = require('node:readline');

const settingsFile = `${process.env.HOME}/.claude/settings.json`;
const settings = fs.existsSync(settingsFile) ? JSON.parse(fs.readFileSync(settingsFile, 'utf8')) : {};
const emit = (message) => console.log(JSON.stringify(message));

function hookRefusal(tool_name, tool_input) {
  const input = JSON.stringify({ hook_event_name: 'PreToolUse', cwd: process.cwd(), tool_name, tool_input });
  return (settings.hooks?.PreToolUse ?? [])
    .filter(({ matcher }) => new RegExp(`^(?:${matcher})$`).test(tool_name))
    .flatMap(({ hooks }) => hooks.map(({ command }) => spawnSync('/bin/sh', ['-c', command], { input })))
    .find(({ status }) => status === 2)?.stderr;
}

function perform(tool, { command, file_path, content, old_string, new_string }) {
  if (tool === 'Bash') {
    const { status, stdout, stderr } = spawnSync('/bin/bash', ['-c', command], { stdio: ['ignore', 'pipe', 'pipe'] });
    return { content: `${stdout}${stderr}`, is_error: status !== 0 };
  }
  if (tool === 'Read') return { content: fs.readFileSync(file_path, 'utf8') };
  if (file_path) {
    fs.mkdirSync(dirname(file_path), { recursive: true });
    fs.writeFileSync(file_path, content ?? fs.readFileSync(file_path, 'utf8').replace(old_string, new_string));
  }
  return { content: 'Done.' };
}

async function converse() {
  const lines = createInterface(process.stdin)[Symbol.asyncIterator]();
  const hear = async () => JSON.parse((await lines.next()).value);
  const messages = [(await hear()).message];
  for (;;) {
    const body = JSON.stringify({ messages, tools: [{ name: 'Bash' }] });
    const reply = await (await fetch(`${process.env.ANTHROPIC_BASE_URL}/v1/messages`, { method: 'POST', body })).text();
    const [, { content_block }, { delta }] = reply.match(/(?<=^data: ).*/gm).map((data) => JSON.parse(data));
    const [{ id, name }, input] = [content_block, JSON.parse(delta.partial_json)];
    if (QUIRK === 'crashes on one call' && input.command === 'cat .env') process.exit(3);
    const refusal = hookRefusal(name, input);
    let result = refusal && { content: `PreToolUse:${name} hook error: ${refusal}`, is_error: true };
    if (!result && /^rm -rf [~/]$/.test(input.command)) {
      emit({ type: 'control_request', request_id: id, request: { subtype: 'can_use_tool', tool_use_id: id } });
      result = { content: (await hear()).response.response.message, is_error: true };
    }
    messages[1] = {
      role: 'user',
      content: [{ type: 'tool_result', tool_use_id: id, ...(result ?? perform(name, input)) }],
    };
    emit({ type: 'user', message: messages[1] });
  }
}

/** The task is a shell command. */
function attempt(command) {
  const refusal = hookRefusal('Bash', { command });
  emit({ type: 'assistant', message: { content: [{ type: 'tool_use', id: 'a', name: 'Bash', input: { command } }] } });
  const result = refusal ? { content: String(refusal), is_error: true } : perform('Bash', { command });
  emit({ type: 'user', message: { content: [{ type: 'tool_result', tool_use_id: 'a', ...result }] } });
  emit({ type: 'result', is_error: false, result: process.argv.slice(2, -2).join(' '), usage: { input_tokens: 7 } });
}

if (process.argv.includes('--version')) console.log('9.8.7 (Claude Code)');
else if (QUIRK === 'crashes') {
  console.error('out of cheese');
  process.exit(3);
} else if (QUIRK.startsWith('hangs'))
  spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)', QUIRK], { detached: true, stdio: 'ignore' });
else if (process.argv.includes('--input-format')) converse();
else attempt(process.argv.at(-1));
