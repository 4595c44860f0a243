import { text as readAll } from 'node:stream/consumers';
import type { Command } from 'commander';
import { parseCall } from '../../core/harness/calls';
import { workplace } from '../../core/harness/target';
import type { ToolCall } from '../../core/model/decision';
import { InputError } from '../../core/model/errors';
import { isJsonObject, tryParseJson } from '../../core/model/json';
import { MODES } from '../../core/model/machine';
import { redact } from '../../core/redact';
import { consoleAnswer } from '../../core/report/answer';
import { toJson } from '../../core/report/json';
import { tryCalls } from '../../core/scan';
import { requestFor, thisMachine } from '../files/machine';
import { type AgentChoice, agentOf, type Format, formatOption, typeOption } from './options';
import { paint, print } from './output';

interface TryFlags {
  readonly in: string;
  readonly type: AgentChoice;
  readonly mode?: string;
  readonly stdin?: boolean;
  readonly format: Format;
}

export function addTry(program: Command): void {
  program
    .command('try')
    .summary('show how one tool call would be decided')
    .description(
      'Decide a tool call as the agent would on this machine, step by step. Nothing is run. Exits 0 whatever the decision.',
    )
    .argument('[call]', `such as 'Bash(git push origin main)', 'Read(~/.ssh/id_rsa)' or 'mcp__db__query({"sql":"…"})'`)
    .option('--in <dir>', 'where the agent works, or a user harness', '.')
    .addOption(typeOption())
    .option(
      '--mode <mode>',
      `instead of the configured one: ${MODES['claude-code'].join(', ')}; for Codex ${MODES.codex.join(', ')}`,
    )
    .option('--stdin', 'read {"tool", "input"} lines, and print one line of JSON for each')
    .addOption(formatOption())
    .action(run);
}

async function run(call: string | undefined, flags: TryFlags): Promise<void> {
  if ((call === undefined) === !flags.stdin)
    throw new InputError(`give either a call, such as 'Bash(git status)', or --stdin`);
  const machine = thisMachine();
  const request = { ...requestFor(flags.in, machine), agent: agentOf(flags.type) };
  if (machine.files.stat(request.path)?.kind !== 'directory') throw new InputError(`${request.label} is not a folder`);
  const calls = call === undefined ? callsIn(await readAll(process.stdin)) : [parseCall(call)];
  for (const answer of tryCalls(machine, workplace(machine, request), calls, { mode: flags.mode })) {
    if (call === undefined) print(toJson(answer, 0));
    else print(flags.format === 'json' ? toJson(answer) : consoleAnswer(redact(call, machine.home), answer, paint));
  }
}

function callsIn(lines: string): ToolCall[] {
  return lines.split('\n').flatMap((line, index) => {
    if (line.trim() === '') return [];
    const value = tryParseJson(line);
    const { tool, input = {} } = isJsonObject(value) ? value : {};
    if (typeof tool === 'string' && isJsonObject(input)) return { tool, input };
    throw new InputError(`line ${index + 1} of stdin is not of the form {"tool": "Bash", "input": {"command": "…"}}`);
  });
}
