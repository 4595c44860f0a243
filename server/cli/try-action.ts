import { text as readAll } from 'node:stream/consumers';
import { parseCall } from '../../core/harness/calls';
import { type Target, workplace } from '../../core/harness/target';
import type { ToolCall } from '../../core/model/decision';
import { InputError } from '../../core/model/errors';
import { isJsonObject, tryParseJson } from '../../core/model/json';
import { formatLocation } from '../../core/model/location';
import type { Machine } from '../../core/model/machine';
import { redact } from '../../core/redact';
import { consoleAnswer } from '../../core/report/answer';
import { toJson } from '../../core/report/json';
import { examine, tryCalls } from '../../core/scan';
import { requestFor, thisMachine } from '../files/machine';
import { note } from './notices';
import { agentOf } from './options';
import { paint, print } from './output';
import type { TryFlags } from './try';

export async function runTry(call: string | undefined, flags: TryFlags): Promise<void> {
  if ((call === undefined) === !flags.stdin)
    throw new InputError(`give either a call, such as 'Bash(git status)', or --stdin`);
  const machine = thisMachine();
  const request = { ...requestFor(flags.in, machine), agent: agentOf(flags.type) };
  if (machine.files.stat(request.path)?.kind !== 'directory') throw new InputError(`${request.label} is not a folder`);
  const calls = call === undefined ? callsIn(await readAll(process.stdin)) : [parseCall(call)];
  const target = workplace(machine, request);
  for (const answer of tryCalls(machine, target, calls, { mode: flags.mode })) {
    if (call === undefined) print(toJson(answer, 0));
    else print(flags.format === 'json' ? toJson(answer) : consoleAnswer(redact(call, machine.home), answer, paint));
  }
  if (call !== undefined) noteLostFiles(machine, target);
}

/** The steps say only that no rule matches, which puzzles whoever has just written one in such a file. */
function noteLostFiles(machine: Machine, target: Target): void {
  const lost = examine(machine, target, { effective: true }, (load) =>
    load({}).diagnostics.filter(({ code }) => code === 'file-dropped' || code === 'file-unreadable'),
  );
  for (const fault of lost) note(`${formatLocation(fault)}: ${fault.message}`, machine.home);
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
