import type { Answer, Step } from '../model/decision';
import { hanging, OUTCOME_COLOURS, type Paint, plain, wrapped } from './terminal';

const MEANINGS: Readonly<Record<Answer['decision'], string>> = {
  allow: 'it runs, and nobody is asked',
  ask: 'a person is asked first',
  deny: 'it is refused',
  classifier: 'a model decides',
  unknown: 'it hangs on something that we cannot evaluate',
  error: 'the agent would not start',
};

/** One call's decision for a terminal, step by step. */
export function consoleAnswer(call: string, { decision, permission, outcome, steps }: Answer, paint: Paint): string {
  const meaning =
    decision === 'deny' && permission === 'allow' ? 'it starts, but the sandbox stops its effect' : MEANINGS[decision];
  return [
    `${paint.bold(paint[OUTCOME_COLOURS[outcome]](decision.toUpperCase()))}  ${plain(call)}: ${meaning}`,
    '',
    ...steps.flatMap((step) => stepLines(step, paint)),
  ].join('\n');
}

function stepLines({ layer, verdict, summary, file, line, deciding }: Step, paint: Paint): string[] {
  const label = `${deciding ? '>' : ' '} ${layer.padEnd(9)} ${verdict.padEnd(10)} `;
  const lines = hanging(label, wrapped(summary, label.length, paint.width)).map(deciding ? paint.bold : paint.dim);
  return file === null ? lines : [...lines, ' '.repeat(label.length) + paint.cyan(plain(`${file}:${line}`))];
}
