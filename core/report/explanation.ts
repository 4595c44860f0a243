import type { Explanation } from '../model/report';
import { snippetLines } from './snippet';
import { type Paint, wrapped } from './terminal';

export function consoleExplanation(check: Explanation, paint: Paint): string {
  const section = (title: string, text: string): string[] => ['', paint.bold(title), ...wrapped(text, 2, paint.width)];
  const gate = check.is_gate ? `, a gate: failing it caps the grade at ${check.gate_cap}` : '';
  return [
    paint.bold(`${check.id}  ${check.title}`),
    paint.dim(`${check.dimension.id} ${check.dimension.name}; weight ${check.weight}, ${check.severity}${gate}`),
    ...section('What goes wrong', check.failure_mode),
    ...section('How it is judged', check.judged_by),
    ...section('The fix', check.remediation),
    ...snippetLines(check.snippet, 2, paint),
    ...(check.redteam_proof
      ? section('Red-team proof', `${check.redteam_proof} holds a vulnerable harness, its guarded twin and the attack.`)
      : []),
  ].join('\n');
}
