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
  const target = workplace(machine, request);
  const calls = call === undefined ? callsIn(await readAll(process.stdin)) : [parseCall(call)];
  for (const answer of tryCalls(machine, target, calls, { mode: flags.mode })) {
    if (call === undefined) print(toJson(answer, 0));
    else print(flags.format === 'json' ? toJson(answer) : consoleAnswer(redact(call, machine.home), answer, paint));
  }
  if (call !== undefined)
    for (const remark of whatIsLeftOut(machine, target, parseCall(call), flags.mode)) note(remark, machine.home);
}

/** The steps cannot name a rule that was never loaded, which misleads whoever knows that it is there. */
function whatIsLeftOut(machine: Machine, target: Target, call: ToolCall, mode: string | undefined): string[] {
  return examine(machine, target, { effective: true }, (load) => {
    const harness = load({ mode });
    const remarks = harness.diagnostics
      .filter(({ code }) => code === 'file-dropped' || code === 'file-unreadable')
      .map((fault) => `${formatLocation({ ...fault, file: harness.site.shown(fault.file) })}: ${fault.message}`);
    const onceTrusted = harness.awaitsTrust && load({ mode, trustProject: true }).decide(call).decision;
    if (onceTrusted && onceTrusted !== harness.decide(call).decision)
      remarks.push(`this project is not trusted yet. Once it is, the decision will be ${onceTrusted.toUpperCase()}.`);
    return remarks;
  });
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
